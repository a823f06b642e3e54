# yaml-language-server: $schema=.lakegate/config.schema.json
name: PROJECT_NAME

vars:
  monthly_budget: 15000 # in USD, at list price

# `--target demo` needs no entry here. Credentials never go in this file.
default_target: prod
targets:
  prod:
    type: databricks # the host and credentials come from DATABRICKS_* variables, or a profile
    # warehouse_id: 0123456789abcdef   # or set DATABRICKS_WAREHOUSE_ID
    # profile: DEFAULT
