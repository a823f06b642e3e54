SELECT parts[1] AS table_catalog, parts[2] AS table_schema, parts[3] AS table_name, parts[3] || '_pk' AS constraint_name,
  'PRIMARY KEY' AS constraint_type
FROM demo_catalog_tables
WHERE keyed
