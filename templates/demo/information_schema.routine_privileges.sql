-- Planted: a grant on a function.
SELECT 'admin-1@example.com' AS grantor, 'NONE' AS inherited_from, *
FROM (VALUES ('finance-data', 'prod', 'finance', 'convert_currency', 'EXECUTE')) AS grants(grantee, specific_catalog, specific_schema, specific_name, privilege_type)
