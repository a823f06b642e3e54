source: job_compute
description: One row for each slice of a task run and each cluster or warehouse that it used. Runs still going are included.
time: period_end_time
sql: |
  SELECT t.*, explode(t.compute_ids) AS compute_id
  FROM {{table "lakeflow.job_task_run_timeline"}} t
  WHERE t.period_end_time >= {{from}} AND t.period_end_time < {{to}}
joins:
  jobs: { source: job_versions, on: { workspace_id: workspace_id, job_id: job_id } }
  clusters: { source: cluster_versions, on: { workspace_id: workspace_id, cluster_id: compute_id } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  job: { key: [workspace_id, job_id], label: jobs.name, inventory: jobs.job }
  job_id: { sql: job_id, inventory: jobs.job_id }
  job_name: { sql: jobs.name, inventory: jobs.job_name }
  tag: { map: jobs.tags, description: The job's present tags. }
  development_copy: { sql: "coalesce(jobs.name LIKE '[dev %', false)", type: boolean, description: "A bundle's `[dev NAME]` copy." }
  task: { sql: task_key, description: "The task's key, which is unique only within its job." }
  cluster: { key: [workspace_id, compute_id], label: clusters.cluster_name, inventory: clusters.cluster }
measures:
  distinct_jobs: { distinct: &job-key "concat(workspace_id, '/', job_id)" }
  all_purpose_jobs: { distinct: *job-key, when: "clusters.cluster_source IN ('UI', 'API')" }
  unknown_clusters: { distinct: compute_id, when: clusters.cluster_source IS NULL }
metrics:
  jobs_on_all_purpose:
    description: Jobs with a task that ran on an all-purpose cluster, even one that has since been deleted.
    value: all_purpose_jobs
    # A classic cluster's id starts with a month and day. That of serverless compute ends in -v2n, and a warehouse's is hex.
    rows: >-
      clusters.cluster_source IN ('UI', 'API')
      OR clusters.cluster_source IS NULL AND compute_id RLIKE '^[0-9]{4}-' AND NOT endswith(compute_id, '-v2n')
    gaps:
      not_visible:
        measure: unknown_clusters
        expected: true
        advice: compute.clusters has no row for a cluster that this job used, so it may be all-purpose. Look at the job's compute.
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [job]
