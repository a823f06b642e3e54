SELECT parts[1] AS table_catalog, parts[2] AS table_schema, parts[3] AS table_name, split_part(pair, ' ', 1) AS column_name,
  position - 1 AS ordinal_position, split_part(pair, ' ', 2) AS full_data_type, 'YES' AS is_nullable
FROM (
  SELECT parts, unnest(pairs) AS pair, generate_subscripts(pairs, 1) AS position
  FROM (SELECT parts, string_split(columns, '; ') AS pairs FROM demo_catalog_tables)
)
