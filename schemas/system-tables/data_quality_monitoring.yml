tables:
  - table: data_quality_monitoring.table_results
    description: One scan result for one monitored table; take the newest per table_id.
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 395
    fixed_retention: true
    lag_hours: 1
    billed_when: billing_origin_product IN ('DATA_QUALITY_MONITORING', 'LAKEHOUSE_MONITORING')
    time_column: event_time
    checked_on: 2026-10-08
    columns:
      event_time: TIMESTAMP
      catalog_name: STRING
      schema_name: STRING
      table_name: STRING
      catalog_id: STRING
      schema_id: STRING
      table_id: STRING
      status: STRING
      freshness: STRUCT<status:STRING,commit_freshness:STRUCT<status:STRING,error_code:STRING,last_value:TIMESTAMP,predicted_value:TIMESTAMP>>
      completeness: STRUCT<status:STRING,total_row_count:STRUCT<status:STRING,error_code:STRING,last_value:INT,min_predicted_value:INT,max_predicted_value:INT>,daily_row_count:STRUCT<status:STRING,error_code:STRING,last_value:INT,min_predicted_value:INT,max_predicted_value:INT>>
      downstream_impact: STRUCT<impact_level:INT,num_downstream_tables:INT,num_queries_on_affected_tables:INT>
      root_cause_analysis: STRUCT<upstream_jobs:ARRAY<STRUCT<job_id:STRING,workspace_id:STRING,job_name:STRING,last_run_status:STRING,run_page_url:STRING>>>
