source: column_contracts
description: One row a column that a visible table has or that the check expects of it, with how the two differ.
params:
  columns: { type: map, description: "Each column that the table must have, with its type, such as `id: bigint`." }
# Types are compared without case or spaces, and under their first names: `long` is `bigint`, at any depth.
sql: |
  SELECT full_name, column_name, max(found_as) AS found_type, max(expected_as) AS expected_type,
    CASE
      WHEN count(found_as) = 0 THEN 'missing'
      WHEN count(expected_as) = 0 THEN 'extra'
      WHEN max(found_as) = '' THEN 'unknown'
      WHEN min(plain_type) <> max(plain_type) THEN 'changed'
    END AS difference
  FROM (
    SELECT full_name, column_name, found_as, expected_as,
      regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
      regexp_replace(regexp_replace(
        regexp_replace(lower(coalesce(found_as, expected_as)), '[ `]', ''),
        '\\binteger\\b', 'int'), '\\blong\\b', 'bigint'), '\\bshort\\b', 'smallint'), '\\bbyte\\b', 'tinyint'),
        '\\breal\\b', 'float'), '\\btimestamp_ltz\\b', 'timestamp'), '\\b(numeric|dec)\\b', 'decimal'),
        '^decimal$', 'decimal(10)'), ',0[)]', ')') AS plain_type
    FROM (
      SELECT lower(concat(table_catalog, '.', table_schema, '.', table_name)) AS full_name,
        lower(column_name) AS column_name, coalesce(full_data_type, '') AS found_as, CAST(NULL AS STRING) AS expected_as
      FROM {{table "information_schema.columns"}}
      UNION ALL
      SELECT t.full_name, lower(e.name), NULL, element_at({{param "columns"}}, e.name)
      FROM (
        SELECT DISTINCT lower(concat(table_catalog, '.', table_schema, '.', table_name)) AS full_name
        FROM {{table "information_schema.columns"}}
      ) t
      CROSS JOIN (SELECT explode(map_keys({{param "columns"}})) AS name) e
    ) sides
  ) typed
  GROUP BY full_name, column_name
dimensions:
  catalog: { sql: "split_part(full_name, '.', 1)", ignore_case: true, pushdown: catalog, inventory: tables.catalog }
  table: { sql: full_name, ignore_case: true, pushdown: table, inventory: tables.table, description: The table's full name. }
  column: { sql: column_name, ignore_case: true }
  difference:
    description: Has no value where the column is as expected.
    sql: difference
    values: [missing, extra, changed, unknown]
  drift:
    description: The difference in words, with the column's name and types.
    sql: >-
      concat(column_name, CASE difference
        WHEN 'missing' THEN ' is missing'
        WHEN 'extra' THEN concat(' (', found_type, ') is extra')
        WHEN 'changed' THEN concat(' is ', found_type, ', not ', expected_type)
      END)
measures:
  differences: { count: "*", when: "difference IN ('missing', 'extra', 'changed')" }
  untyped: { count: "*", when: difference = 'unknown' }
metrics:
  schema_drift:
    description: Columns of the table in `where` that are missing, extra or of another type than `columns` says.
    value: differences
    unit: count
    contributors: [drift]
    gaps:
      not_visible: { measure: untyped, by: column, advice: The column has no full_data_type. Export that column too. }
