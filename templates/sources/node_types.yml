source: node_types
description: The instance types that are offered for classic compute.
sql: |
  SELECT t.* FROM {{table "compute.node_types"}} t
