source: pipeline_updates
description: One row for each pipeline update that has ended, with all its slices. An automatic retry is an update of its own.
time: ended_at
sql: |
  SELECT r.* FROM {{runs "lakeflow.pipeline_update_timeline"}} r
joins:
  pipelines: { source: pipeline_versions, on: { workspace_id: workspace_id, pipeline_id: pipeline_id } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  pipeline: { key: [workspace_id, pipeline_id], label: pipelines.name, inventory: pipelines.pipeline }
  pipeline_id: { sql: pipeline_id, inventory: pipelines.pipeline_id }
  pipeline_name: { sql: pipelines.name, inventory: pipelines.pipeline_name }
  tag: { map: pipelines.tags, description: The pipeline's present tags. }
  development_copy: { sql: "coalesce(pipelines.name LIKE '[dev %', false)", type: boolean, description: "A bundle's `[dev NAME]` copy." }
  development:
    description: The pipeline is in development mode, or was when it was deleted.
    sql: coalesce(pipelines.settings.development, false)
    type: boolean
  result: { sql: result_state, upper_case: true, known: [COMPLETED, FAILED, CANCELED], description: "COMPLETED, FAILED or CANCELED." }
  update_type:
    description: "REFRESH, FULL_REFRESH or VALIDATE."
    sql: update_type
    upper_case: true
    known: [REFRESH, FULL_REFRESH, VALIDATE]
  trigger_type:
    description: "What started the update, such as JOB_TASK, USER_ACTION or RETRY_ON_FAILURE."
    sql: trigger_type
    upper_case: true
    known:
      [API_CALL, JOB_TASK, USER_ACTION, RETRY_ON_FAILURE, SERVICE_UPGRADE, SCHEMA_CHANGE, DBSQL_REQUEST, SETTINGS_CHANGE,
      SCHEMA_EXPLORATION, INFRASTRUCTURE_MAINTENANCE, START_RESOURCES, DEBUG_INGESTION, NOTEBOOK_TASK,
      DATABRICKS_CONNECT_QUERY, PREDICTED_EXHAUSTION_RESTART]
  user: { sql: run_as_user_name, personal: true, description: Who the update ran as. }
measures:
  updates: { count: "*" }
  failed: { count: "*", when: result_state = 'FAILED' }
  development_updates: { count: "*", when: pipelines.settings.development }
  unknown_mode_updates: { count: "*", when: pipelines.settings IS NULL }
  duration_p95: { percentile: duration_ms, at: 0.95 }
metrics:
  pipeline_updates:
    description: Updates that ended.
    value: updates
    unit: count
    partial: lower_bound
    empty: zero
    contributors: [pipeline]
  pipeline_failure_rate:
    description: The share of ended updates that FAILED.
    ratio: [failed, updates]
    unit: percent
  pipeline_full_refreshes:
    description: Updates that refreshed the whole pipeline in full, or chosen tables of it.
    value: updates
    rows: update_type = 'FULL_REFRESH' OR size(full_refresh_selection) > 0
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [pipeline]
  development_mode_updates:
    description: Updates of pipelines that are now in development mode.
    value: development_updates
    rows: (pipelines.settings.development OR pipelines.settings IS NULL) AND pipelines.delete_time IS NULL
    gaps:
      not_visible:
        measure: unknown_mode_updates
        by: pipeline_id
        expected: true
        advice: lakeflow.pipelines has no settings for this pipeline, so its mode is unknown.
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [pipeline]
  pipeline_duration_p95:
    description: The time within which 95% of updates ended.
    value: duration_p95
    unit: seconds
    divide_by: 1000
