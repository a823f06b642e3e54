tables:
  - table: compute.clusters
    description: One version of a classic cluster definition (SCD2).
    kind: versions
    status: GA
    scope: regional
    retention_days: 365
    billed_when: usage_metadata.cluster_id IS NOT NULL OR billing_origin_product = 'ALL_PURPOSE'
    time_column: change_time
    key: [workspace_id, cluster_id]
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      cluster_id: STRING
      cluster_name: STRING
      owned_by: STRING
      create_time: TIMESTAMP
      delete_time: TIMESTAMP
      driver_node_type: STRING
      worker_node_type: STRING
      worker_count: BIGINT
      min_autoscale_workers: BIGINT
      max_autoscale_workers: BIGINT
      auto_termination_minutes: BIGINT
      enable_elastic_disk: BOOLEAN
      tags: MAP<STRING,STRING>
      cluster_source: STRING
      init_scripts: ARRAY<STRING>
      aws_attributes: STRUCT<first_on_demand:BIGINT,availability:STRING,zone_id:STRING,instance_profile_arn:STRING,spot_bid_price_percent:BIGINT,ebs_volume_type:STRING,ebs_volume_count:BIGINT,ebs_volume_size:BIGINT,ebs_volume_iops:BIGINT,ebs_volume_throughput:BIGINT>
      azure_attributes: STRUCT<first_on_demand:BIGINT,availability:STRING,spot_bid_max_price:DOUBLE>
      gcp_attributes: STRUCT<use_preemptible_executors:BOOLEAN,google_service_account:STRING,boot_disk_size:BIGINT,availability:STRING,zone_id:STRING,local_ssd_count:BIGINT,confidential_compute_type:STRING>
      driver_instance_pool_id: STRING
      worker_instance_pool_id: STRING
      dbr_version: STRING
      change_time: TIMESTAMP
      change_date: DATE
      data_security_mode: STRING
      policy_id: STRING
  - table: compute.warehouses
    description: One version of a SQL warehouse definition (SCD2).
    kind: versions
    status: GA
    scope: regional
    retention_days: 365
    billed_when: usage_metadata.warehouse_id IS NOT NULL OR billing_origin_product = 'SQL'
    time_column: change_time
    key: [workspace_id, warehouse_id]
    checked_on: 2026-10-08
    columns:
      warehouse_id: STRING
      workspace_id: STRING
      account_id: STRING
      warehouse_name: STRING
      warehouse_type: STRING
      warehouse_channel: STRING
      warehouse_size: STRING
      min_clusters: INT
      max_clusters: INT
      auto_stop_minutes: INT
      tags: MAP<STRING,STRING>
      change_time: TIMESTAMP
      delete_time: TIMESTAMP
      created_by: STRING
  - table: compute.warehouse_events
    description: One warehouse start, stop or scaling event.
    kind: events
    status: GA
    scope: regional
    retention_days: 365
    lag_hours: 1
    billed_when: usage_metadata.warehouse_id IS NOT NULL OR billing_origin_product = 'SQL'
    time_column: event_time
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      warehouse_id: STRING
      event_type: STRING
      cluster_count: INT
      event_time: TIMESTAMP
  - table: compute.node_timeline
    description: One minute of utilisation on one classic-compute instance.
    kind: events
    status: GA
    scope: regional
    retention_days: 90
    lag_hours: 1
    billed_when: usage_metadata.cluster_id IS NOT NULL OR billing_origin_product = 'ALL_PURPOSE'
    written_when: usage_metadata.cluster_id IS NOT NULL AND billing_origin_product IS DISTINCT FROM 'SQL'
    time_column: start_time
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      workspace_id: STRING
      cluster_id: STRING
      instance_id: STRING
      start_time: TIMESTAMP
      end_time: TIMESTAMP
      driver: BOOLEAN
      cpu_user_percent: DOUBLE
      cpu_system_percent: DOUBLE
      cpu_wait_percent: DOUBLE
      mem_used_percent: DOUBLE
      mem_swap_percent: DOUBLE
      network_sent_bytes: BIGINT
      network_received_bytes: BIGINT
      disk_free_bytes_per_mount_point: MAP<STRING,BIGINT>
      node_type: STRING
      private_ip: STRING
      spark_jvm_heap_usage_bytes: BIGINT
      spark_jvm_heap_limit_bytes: BIGINT
      shared_container_memory_limit_bytes: BIGINT
      spark_container_memory_used_bytes: BIGINT
      spark_container_memory_file_cache_bytes: BIGINT
  - table: compute.node_types
    description: One currently offered instance type.
    kind: current
    status: GA
    scope: regional
    retention_days: indefinite
    key: [node_type]
    checked_on: 2026-10-08
    columns:
      account_id: STRING
      node_type: STRING
      core_count: DOUBLE
      memory_mb: BIGINT
      gpu_count: BIGINT
  - table: compute.instance_events
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
  - table: compute.instance_pools
    kind: versions
    status: Public Preview
    scope: regional
    retention_days: 365
    checked_on: 2026-10-08
