source: pipeline_successes
description: One row for each pipeline that exists, with its last completed update in the window. A validation is not one.
sql: |
  SELECT p.*, ok.succeeded_at
  FROM {{source "pipelines"}} p
  LEFT JOIN (
    SELECT workspace_id, pipeline_id, max(ended_at) AS succeeded_at FROM {{source "pipeline_updates"}} u
    WHERE result_state = 'COMPLETED' AND coalesce(update_type, '') <> 'VALIDATE' GROUP BY workspace_id, pipeline_id
  ) ok ON p.workspace_id = ok.workspace_id AND p.pipeline_id = ok.pipeline_id
  WHERE p.create_time IS NULL OR p.create_time < {{to}}
joins:
  live: { source: live_workspaces, on: { singleton: "1" } }
rows: coalesce(array_contains(live.ids, workspace_id), true)
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  pipeline: { key: [workspace_id, pipeline_id], label: name, inventory: pipelines.pipeline }
  pipeline_id: { sql: pipeline_id, inventory: pipelines.pipeline_id }
  pipeline_name: { sql: name, inventory: pipelines.pipeline_name }
  pipeline_type:
    description: "ETL_PIPELINE, MATERIALIZED_VIEW, STREAMING_TABLE, INGESTION_PIPELINE and so on."
    sql: pipeline_type
    upper_case: true
    known: [ETL_PIPELINE, MATERIALIZED_VIEW, STREAMING_TABLE, INGESTION_PIPELINE, INGESTION_GATEWAY]
  tag: { map: tags }
measures:
  oldest_success: { min: "coalesce(unix_seconds(succeeded_at), unix_seconds(create_time), 0)" }
metrics:
  pipeline_hours_since_success:
    description: >-
      The longest that a pipeline has gone without a completed update; for a new one, the time since it was created.
      Continuous pipelines and ingestion gateways never complete, and are left out, as are those in development mode unless the check names them.
    age: oldest_success
    rows: >-
      NOT coalesce(settings.continuous, false) AND coalesce(pipeline_type, '') <> 'INGESTION_GATEWAY'
      {{#unless named}} AND NOT coalesce(settings.development, false){{/unless}}
    unit: hours
