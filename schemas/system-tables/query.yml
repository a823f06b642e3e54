tables:
  - table: query.history
    description: One ended statement on a SQL warehouse, serverless compute or a pipeline.
    kind: events
    status: GA
    scope: regional
    retention_days: 365
    lag_hours: 1
    written_when: usage_metadata.warehouse_id IS NOT NULL
    # A running warehouse is billed while it idles.
    max_silence_hours: 168
    time_column: start_time
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      statement_id: STRING
      executed_by: STRING
      session_id: STRING
      execution_status: STRING
      compute: STRUCT<type:STRING,cluster_id:STRING,warehouse_id:STRING>
      executed_by_user_id: STRING
      statement_text: STRING
      statement_type: STRING
      error_message: STRING
      client_application: STRING
      client_driver: STRING
      total_duration_ms: BIGINT
      waiting_for_compute_duration_ms: BIGINT
      waiting_at_capacity_duration_ms: BIGINT
      execution_duration_ms: BIGINT
      compilation_duration_ms: BIGINT
      total_task_duration_ms: BIGINT
      result_fetch_duration_ms: BIGINT
      start_time: TIMESTAMP
      end_time: TIMESTAMP
      update_time: TIMESTAMP
      read_partitions: BIGINT
      pruned_files: BIGINT
      read_files: BIGINT
      read_rows: BIGINT
      produced_rows: BIGINT
      read_bytes: BIGINT
      read_io_cache_percent: TINYINT
      from_result_cache: BOOLEAN
      spilled_local_bytes: BIGINT
      written_bytes: BIGINT
      shuffle_read_bytes: BIGINT
      query_source: STRUCT<job_info:STRUCT<job_id:STRING,job_run_id:STRING,job_task_run_id:STRING>,legacy_dashboard_id:STRING,dashboard_id:STRING,alert_id:STRING,notebook_id:STRING,sql_query_id:STRING,genie_space_id:STRING,pipeline_info:STRUCT<pipeline_id:STRING,update_id:STRING>>
      executed_as_user_id: STRING
      executed_as: STRING
      written_rows: BIGINT
      written_files: BIGINT
      cache_origin_statement_id: STRING
      query_parameters: STRUCT<named_parameters:MAP<STRING,STRUCT<exprs:ARRAY<STRUCT<tag:STRING,data_type:STRUCT<type_name:STRING,type_ddl:STRING,redacted_type_ddl:STRING>,literal:STRUCT<data_type:STRUCT<type_name:STRING,type_ddl:STRING,redacted_type_ddl:STRING>,int_value:INT,long_value:BIGINT,double_value:DOUBLE,float_value:FLOAT,byte_value:INT,short_value:INT,string_value:STRING,boolean_value:BOOLEAN,decimal_value:STRUCT<value:STRING,precision:INT,scale:INT>,binary_value:BINARY,timestamp_value:BIGINT,timestamp_ntz_value:BIGINT,date_value:BIGINT,calendar_interval_value:STRUCT<months:INT,days:INT,microseconds:BIGINT>,day_time_interval_value:BIGINT,year_month_interval_value:INT>,seq_expression:STRUCT<children:ARRAY<BIGINT>>,function:STRUCT<function_name:STRING,arguments:ARRAY<BIGINT>>,alias:STRUCT<expr:BIGINT,name:ARRAY<STRING>,metadata:STRING>,sort_order:STRUCT<child:BIGINT,direction:STRING,null_ordering:STRING>,lambda_function:STRUCT<function:BIGINT,arguments:ARRAY<STRUCT<name_parts:ARRAY<STRING>>>>,window:STRUCT<window_function:BIGINT,partition_spec:ARRAY<BIGINT>,order_spec:ARRAY<BIGINT>>,unresolved_extract_value:STRUCT<child:BIGINT,extraction:BIGINT>,update_fields:STRUCT<struct_expression:BIGINT,field_name:STRING,value_expression:BIGINT>,unresolved_named_lambda_variable:STRUCT<name_parts:ARRAY<STRING>>,named_argument_expression:STRUCT<key:STRING,value:BIGINT>,id:BIGINT>>>>,pos_parameters:ARRAY<STRUCT<exprs:ARRAY<STRUCT<tag:STRING,data_type:STRUCT<type_name:STRING,type_ddl:STRING,redacted_type_ddl:STRING>,literal:STRUCT<data_type:STRUCT<type_name:STRING,type_ddl:STRING,redacted_type_ddl:STRING>,int_value:INT,long_value:BIGINT,double_value:DOUBLE,float_value:FLOAT,byte_value:INT,short_value:INT,string_value:STRING,boolean_value:BOOLEAN,decimal_value:STRUCT<value:STRING,precision:INT,scale:INT>,binary_value:BINARY,timestamp_value:BIGINT,timestamp_ntz_value:BIGINT,date_value:BIGINT,calendar_interval_value:STRUCT<months:INT,days:INT,microseconds:BIGINT>,day_time_interval_value:BIGINT,year_month_interval_value:INT>,seq_expression:STRUCT<children:ARRAY<BIGINT>>,function:STRUCT<function_name:STRING,arguments:ARRAY<BIGINT>>,alias:STRUCT<expr:BIGINT,name:ARRAY<STRING>,metadata:STRING>,sort_order:STRUCT<child:BIGINT,direction:STRING,null_ordering:STRING>,lambda_function:STRUCT<function:BIGINT,arguments:ARRAY<STRUCT<name_parts:ARRAY<STRING>>>>,window:STRUCT<window_function:BIGINT,partition_spec:ARRAY<BIGINT>,order_spec:ARRAY<BIGINT>>,unresolved_extract_value:STRUCT<child:BIGINT,extraction:BIGINT>,update_fields:STRUCT<struct_expression:BIGINT,field_name:STRING,value_expression:BIGINT>,unresolved_named_lambda_variable:STRUCT<name_parts:ARRAY<STRING>>,named_argument_expression:STRUCT<key:STRING,value:BIGINT>,id:BIGINT>>>>,truncated:BOOLEAN>
      query_tags: MAP<STRING,STRING>
      pruned_files_bytes: BIGINT
      read_files_bytes: BIGINT
