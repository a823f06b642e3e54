SELECT DISTINCT grantor, grantee, t.parts[1] AS catalog_name, t.parts[2] AS schema_name, privilege_type,
  ['CATALOG', 'NONE'][len(g.parts)] AS inherited_from
FROM demo_grants g JOIN demo_catalog_tables t ON starts_with(t.full_name, g.securable || '.')
WHERE privilege_type <> 'USE_CATALOG'
