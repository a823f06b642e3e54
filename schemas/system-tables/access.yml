tables:
  - table: access.audit
    description: One audited API action.
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    stale_after_hours: 24
    time_column: event_time
    date_column: event_date
    caveat: Deleting a workspace removes its audit events older than 14 days.
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      version: STRING
      event_time: TIMESTAMP
      event_date: DATE
      source_ip_address: STRING
      user_agent: STRING
      session_id: STRING
      user_identity: STRUCT<email:STRING,subject_name:STRING>
      service_name: STRING
      action_name: STRING
      request_id: STRING
      request_params: MAP<STRING,STRING>
      response: STRUCT<status_code:INT,error_message:STRING,result:STRING>
      audit_level: STRING
      event_id: STRING
      identity_metadata: STRUCT<run_by:STRING,run_as:STRING,acting_resource:STRING,run_by_display_name:STRING,run_as_display_name:STRING,acting_resource_display_name:STRING,acting_resource_type:STRING>
  - table: access.table_lineage
    description: One source/target edge of a read or write whose lineage could be inferred.
    kind: events
    status: GA
    scope: regional
    retention_days: 365
    lag_hours: 1
    time_column: event_time
    date_column: event_date
    subset: true
    beyond_retention: Older lineage (from 2024-09-01 on) is only in Catalog Explorer and the lineage API.
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      metastore_id: STRING
      workspace_id: STRING
      entity_type: STRING
      entity_id: STRING
      entity_run_id: STRING
      source_table_full_name: STRING
      source_table_catalog: STRING
      source_table_schema: STRING
      source_table_name: STRING
      source_path: STRING
      source_type: STRING
      target_table_full_name: STRING
      target_table_catalog: STRING
      target_table_schema: STRING
      target_table_name: STRING
      target_path: STRING
      target_type: STRING
      created_by: STRING
      event_time: TIMESTAMP
      event_date: DATE
      record_id: STRING
      event_id: STRING
      statement_id: STRING
      entity_metadata: STRUCT<job_info:STRUCT<job_id:STRING,job_run_id:STRING>,dashboard_id:STRING,legacy_dashboard_id:STRING,notebook_id:STRING,sql_query_id:STRING,dlt_pipeline_info:STRUCT<dlt_pipeline_id:STRING,dlt_update_id:STRING>,genie_space_id:STRING,alert_id:STRING,app_id:STRING>
      direct_access: BOOLEAN
  - table: access.column_lineage
    description: One source-column/target-column edge.
    kind: events
    status: GA
    scope: regional
    retention_days: 365
    lag_hours: 1
    time_column: event_time
    date_column: event_date
    subset: true
    beyond_retention: Older lineage (from 2024-09-01 on) is only in Catalog Explorer and the lineage API.
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      metastore_id: STRING
      workspace_id: STRING
      entity_type: STRING
      entity_id: STRING
      entity_run_id: STRING
      source_table_full_name: STRING
      source_table_catalog: STRING
      source_table_schema: STRING
      source_table_name: STRING
      source_path: STRING
      source_type: STRING
      source_column_name: STRING
      target_table_full_name: STRING
      target_table_catalog: STRING
      target_table_schema: STRING
      target_table_name: STRING
      target_path: STRING
      target_type: STRING
      target_column_name: STRING
      created_by: STRING
      event_time: TIMESTAMP
      event_date: DATE
      record_id: STRING
      event_id: STRING
      statement_id: STRING
      entity_metadata: STRUCT<job_info:STRUCT<job_id:STRING,job_run_id:STRING>,dashboard_id:STRING,legacy_dashboard_id:STRING,notebook_id:STRING,sql_query_id:STRING,dlt_pipeline_info:STRUCT<dlt_pipeline_id:STRING,dlt_update_id:STRING>,genie_space_id:STRING,alert_id:STRING,app_id:STRING>
      direct_access: BOOLEAN
  - table: access.workspaces_latest
    description: One existing workspace, latest state only.
    kind: current
    status: Public Preview
    scope: global
    retention_days: indefinite
    key: [workspace_id]
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      workspace_name: STRING
      workspace_url: STRING
      create_time: TIMESTAMP
      status: STRING
  - table: access.clean_room_events
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
  - table: access.assistant_events
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    time_column: event_time
    date_column: event_date
    checked_on: 2026-10-08
  - table: access.inbound_network
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 30
    lag_hours: 1
    time_column: event_time
    checked_on: 2026-10-08
  - table: access.outbound_network
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    time_column: event_time
    checked_on: 2026-10-08
