SELECT grantor, grantee, t.parts[1] AS table_catalog, t.parts[2] AS table_schema, t.parts[3] AS table_name, privilege_type,
  ['CATALOG', 'SCHEMA', 'NONE'][len(g.parts)] AS inherited_from
FROM demo_grants g JOIN demo_catalog_tables t ON starts_with(t.full_name || '.', g.securable || '.')
WHERE NOT starts_with(privilege_type, 'USE_')
