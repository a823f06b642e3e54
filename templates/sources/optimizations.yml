source: optimizations
description: The maintenance operations that predictive optimization ran.
time: start_time
sql: |
  SELECT o.*, lower(o.catalog_name || '.' || o.schema_name || '.' || o.table_name) AS table_full_name
  FROM {{table "storage.predictive_optimization_operations_history"}} o
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  catalog: { sql: catalog_name, ignore_case: true, pushdown: catalog }
  schema: { sql: schema_name, ignore_case: true }
  table: { sql: table_full_name, ignore_case: true, pushdown: table, inventory: tables.table, description: The table's full name. }
  operation:
    description: "COMPACTION, CLUSTERING, VACUUM, ANALYZE and others. There is no OPTIMIZE."
    sql: operation_type
    upper_case: true
    known: [COMPACTION, CLUSTERING, VACUUM, ANALYZE]
  status: { sql: operation_status, upper_case: true, description: "SUCCESSFUL, or FAILED followed by a cause." }
measures:
  operations: { count: "*" }
  failures: { count: "*", when: operation_status LIKE 'FAILED%' }
  estimated_dbus: { sum: usage_quantity }
metrics:
  optimization_operations:
    description: Operations run, whatever their result.
    value: operations
    unit: count
    partial: lower_bound
    empty: zero
    contributors: [table]
  optimization_failure_rate:
    description: The share of operations that failed.
    ratio: [failures, operations]
    unit: percent
  optimization_dbus:
    description: The DBUs that the operations used.
    value: estimated_dbus
    rows: usage_unit IN ('ESTIMATED_DBU', 'DBU')
    unit: dbu
    partial: lower_bound
    empty: zero
    contributors: [table]
    caveat: Operations that share a cluster have its DBUs divided among them by estimate.
