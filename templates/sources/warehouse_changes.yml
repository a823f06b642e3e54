source: warehouse_changes
description: >-
  Each setting of a SQL warehouse that differs between the window's start and its end. A change that was undone does
  not count, nor does a warehouse that was made or deleted in between.
# The versions in force at the two ends are the last before each, and `lag` puts them side by side.
sql: |
  SELECT workspace_id, warehouse_id, warehouse_name, setting, settings_before[setting] AS was, settings[setting] AS became
  FROM (
    SELECT workspace_id, warehouse_id, warehouse_name, delete_time, settings,
      lag(settings) OVER (PARTITION BY workspace_id, warehouse_id ORDER BY change_time) AS settings_before
    FROM (
      SELECT w.workspace_id, w.warehouse_id, w.warehouse_name, w.change_time, w.delete_time,
        map(
          'size', w.warehouse_size,
          'warehouse_type', w.warehouse_type,
          'channel', w.warehouse_channel,
          'min_clusters', CAST(w.min_clusters AS STRING),
          'max_clusters', CAST(w.max_clusters AS STRING),
          'auto_stop_minutes', CAST(coalesce(w.auto_stop_minutes, 0) AS STRING)
        ) AS settings,
        row_number() OVER (
          PARTITION BY w.workspace_id, w.warehouse_id, w.change_time < {{from}}
          ORDER BY w.change_time DESC, w.delete_time DESC NULLS LAST
        ) AS recency
      FROM {{history "compute.warehouses"}} w
      WHERE w.change_time < {{to}}
    ) versions
    WHERE recency = 1
  ) ends
  LATERAL VIEW explode(map_keys(settings_before)) names AS setting
  WHERE delete_time IS NULL AND settings_before[setting] IS DISTINCT FROM settings[setting]
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  warehouse: { key: [workspace_id, warehouse_id], label: warehouse_name, inventory: warehouses.warehouse }
  warehouse_id: { sql: warehouse_id, inventory: warehouses.warehouse_id }
  warehouse_name: { sql: warehouse_name, inventory: warehouses.warehouse_name }
  setting: { sql: setting, values: [size, warehouse_type, channel, min_clusters, max_clusters, auto_stop_minutes] }
  was: { sql: was, description: The value at the window's start. }
  became: { sql: became, description: The value at the window's end. }
measures:
  changes: { count: "*" }
metrics:
  warehouse_setting_changes:
    description: Settings that differ from what they were at the window's start.
    value: changes
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [warehouse]
    caveat: A warehouse with no recorded version from before the window is not compared.
