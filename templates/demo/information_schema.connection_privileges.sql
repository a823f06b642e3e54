-- Planted: a grant on a connection.
SELECT 'admin-1@example.com' AS grantor, 'NONE' AS inherited_from, *
FROM (VALUES ('growth', 'crm', 'USE_CONNECTION')) AS grants(grantee, connection_name, privilege_type)
