source: cluster_activity
description: One row for each classic cluster that was created in the window, or had a node running in it.
# A node that lives under 10 minutes may have no row in node_timeline, and a cluster that ran may have none in clusters.
sql: |
  SELECT workspace_id, cluster_id FROM {{table "compute.node_timeline"}} n
  UNION
  SELECT workspace_id, cluster_id FROM {{history "compute.clusters"}} c WHERE create_time >= {{from}} AND create_time < {{to}}
joins:
  clusters: { source: cluster_versions, on: { workspace_id: workspace_id, cluster_id: cluster_id } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  cluster: { key: [workspace_id, cluster_id], label: clusters.cluster_name, inventory: clusters.cluster }
  cluster_id: { sql: cluster_id, inventory: clusters.cluster_id }
  cluster_name: { sql: clusters.cluster_name, inventory: clusters.cluster_name }
  workload:
    description: An all-purpose cluster, or all the clusters of one job (`job-ID`) or pipeline. Missing for an unlisted cluster.
    key: [workspace_id, "coalesce(clusters.workload, clusters.cluster_id)"]
    label: coalesce(clusters.workload, clusters.cluster_name)
  cluster_source:
    description: UI, API, JOB, PIPELINE or PIPELINE_MAINTENANCE.
    sql: clusters.cluster_source
    upper_case: true
    unknown: clusters.cluster_source IS NULL
    advice: &unlisted compute.clusters has no row, or no standard runtime, for some clusters that ran.
  runtime: { sql: clusters.dbr_version, description: "The runtime's full name, such as 16.4.x-scala2.12." }
  runtime_major:
    description: The major version of the cluster's present runtime, such as 16.
    sql: CAST(nullif(regexp_extract(clusters.dbr_version, '(?:^|:)([0-9]{1,2})[.]', 1), '') AS INT)
    type: number
    unknown: coalesce(regexp_extract(clusters.dbr_version, '(?:^|:)([0-9]{1,2})[.]', 1), '') = ''
    advice: *unlisted
  tag: { map: clusters.tags, description: The cluster's present tags., unknown: clusters.cluster_source IS NULL, advice: *unlisted }
measures:
  cluster_rows: { count: "*" }
metrics:
  active_clusters:
    description: Clusters that ran, however briefly. Each run of a job has its own.
    value: cluster_rows
    unit: count
    partial: lower_bound
    empty: none_recorded
