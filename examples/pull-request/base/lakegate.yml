name: acme-platform
targets:
  prod: { type: databricks, warehouse_id: abc123 }
