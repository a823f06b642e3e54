name: acme-platform
vars:
  finance_budget: 4200
targets:
  # The host and credentials come from DATABRICKS_* or ~/.databrickscfg.
  prod: { type: databricks, warehouse_id: abc123 }
