source: nodes
description: One node of a classic cluster for one minute. Serverless compute and SQL warehouses are not recorded.
time: start_time
sql: |
  SELECT n.*, CAST(n.cpu_user_percent AS DECIMAL(9, 4)) + CAST(n.cpu_system_percent AS DECIMAL(9, 4)) AS cpu_percent
  FROM {{table "compute.node_timeline"}} n
joins:
  clusters: { source: cluster_versions, on: { workspace_id: workspace_id, cluster_id: cluster_id } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  cluster: { key: [workspace_id, cluster_id], label: clusters.cluster_name, inventory: clusters.cluster }
  cluster_id: { sql: cluster_id, inventory: clusters.cluster_id }
  cluster_name: { sql: clusters.cluster_name, inventory: clusters.cluster_name }
  workload:
    description: An all-purpose cluster, or all the short-lived clusters of one job (`job-ID`) or pipeline.
    key: [workspace_id, "coalesce(clusters.workload, cluster_id)"]
    label: coalesce(clusters.workload, clusters.cluster_name)
  cluster_source:
    description: UI, API, JOB, PIPELINE or PIPELINE_MAINTENANCE.
    sql: clusters.cluster_source
    upper_case: true
    <<: &unlisted-cluster
      unknown: clusters.cluster_source IS NULL
      advice: compute.clusters has no row for some clusters that ran.
    known: [UI, API, JOB, PIPELINE, PIPELINE_MAINTENANCE]
  all_purpose:
    description: The cluster was made in the UI or through the API.
    sql: clusters.cluster_source IN ('UI', 'API')
    type: boolean
    <<: *unlisted-cluster
  auto_termination_minutes:
    description: The cluster's present setting. 0 is never; a job's or pipeline's cluster has none.
    sql: CASE WHEN clusters.cluster_source IN ('UI', 'API') THEN coalesce(clusters.auto_termination_minutes, 0) END
    raw: CASE WHEN clusters.cluster_source IN ('UI', 'API') THEN clusters.auto_termination_minutes END
    type: number
    <<: *unlisted-cluster
  runtime_major:
    description: The major version of the cluster's present runtime, such as 16.
    sql: CAST(nullif(regexp_extract(clusters.dbr_version, '(?:^|:)([0-9]{1,2})[.]', 1), '') AS INT)
    type: number
    hidden: coalesce(regexp_extract(clusters.dbr_version, '(?:^|:)([0-9]{1,2})[.]', 1), '') = ''
    expected: true
    advice: compute.clusters has no row, or no standard runtime, for some clusters that ran.
  tag: { <<: *unlisted-cluster, map: clusters.tags, description: The cluster's present tags. }
  node_type: node_type
  driver: { sql: driver, type: boolean, description: The node is the driver and not a worker. }
measures:
  minutes: { count: "*" }
  cpu_total: { sum: cpu_percent }
  cpu_minutes: { count: cpu_percent }
  cpu_p95: { percentile: cpu_percent, at: 0.95 }
  idle_minutes: { count: "*", when: 'cpu_percent < {{param "idle_below"}}' }
  saturated_minutes: { count: "*", when: 'cpu_percent > {{param "saturated_above"}}' }
  memory_total: { sum: "CAST(mem_used_percent AS DECIMAL(9, 4))" }
  memory_minutes: { count: mem_used_percent }
  memory_full_minutes: { count: "*", when: 'mem_used_percent > {{param "full_above"}}' }
metrics:
  node_hours:
    description: The hours for which nodes ran, added up over the nodes.
    value: minutes
    divide_by: 60
    unit: hours
    partial: lower_bound
    empty: zero
  cluster_cpu:
    description: Mean CPU use, user plus system, over node-minutes.
    ratio: [cpu_total, cpu_minutes]
    divide_by: 100
    rows: cpu_percent IS NOT NULL
    unit: percent
  cluster_idle_share:
    description: The share of node-minutes in which the CPU was idle.
    ratio: [idle_minutes, cpu_minutes]
    rows: cpu_percent IS NOT NULL
    unit: percent
    caveat: GPU use is not recorded, so a node that works on its GPU alone looks idle.
    params: &idle
      idle_below: { type: number, default: 5, description: "The CPU use, in percent, under which a node is idle." }
  cluster_working_cpu_p95:
    description: The 95th percentile of CPU use over the node-minutes that were not idle.
    value: cpu_p95
    rows: cpu_percent >= {{param "idle_below"}}
    unit: percent
    params: *idle
  cluster_saturated_share:
    description: The share of node-minutes in which the CPU was saturated.
    ratio: [saturated_minutes, cpu_minutes]
    rows: cpu_percent IS NOT NULL
    unit: percent
    params:
      saturated_above: { type: number, default: 90, description: "The CPU use, in percent, over which a node is saturated." }
  cluster_memory:
    description: Mean memory use over node-minutes.
    ratio: [memory_total, memory_minutes]
    divide_by: 100
    rows: mem_used_percent IS NOT NULL
    unit: percent
  cluster_memory_full_share:
    description: The share of node-minutes in which memory was nearly full.
    ratio: [memory_full_minutes, memory_minutes]
    rows: mem_used_percent IS NOT NULL
    unit: percent
    params:
      full_above: { type: number, default: 90, description: "The memory use, in percent, over which a node is nearly full." }
