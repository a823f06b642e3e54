source: table_flows
description: One row a table with a recorded write in the window, with how often anything else read it.
subset: true
sql: |
  SELECT flow_table, count(DISTINCT written_on) AS days_written, count(*) - count(written_on) AS read_rows
  FROM (
    SELECT lower(target_table_full_name) AS flow_table, CAST(floor(unix_seconds(event_time) / 86400) AS BIGINT) AS written_on
    FROM {{source "lineage"}} w
    WHERE target_table_full_name IS NOT NULL
    UNION ALL
    SELECT lower(source_table_full_name), NULL
    FROM {{source "lineage"}} r
    WHERE lower(source_table_full_name) <> lower(coalesce(target_table_full_name, ''))
  ) flows
  GROUP BY flow_table
  HAVING count(written_on) > 0
joins:
  listed: { source: table_names, on: { listed_table: flow_table } }
dimensions:
  table: { sql: flow_table, ignore_case: true, pushdown: table, description: The table's full name. }
  catalog: { sql: "split_part(flow_table, '.', 1)", ignore_case: true, pushdown: catalog }
  days_written: { sql: days_written, type: number, description: On how many UTC days a write was recorded. }
  table_exists:
    description: Whether the table is still there, and the caller may see it.
    sql: listed.listed_table IS NOT NULL
    type: boolean
measures:
  tables: { count: "*" }
metrics:
  unread_tables:
    description: Tables with a recorded write and no recorded read, other than by the statement that writes them.
    value: tables
    rows: read_rows = 0
    unit: count
    empty: none_recorded
    caveat: Lineage records only some reads. A table listed here may still have readers, so ask before dropping it.
