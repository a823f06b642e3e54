-- Planted: a grant on a storage credential.
SELECT 'admin-1@example.com' AS grantor, 'NONE' AS inherited_from, *
FROM (VALUES ('platform', 'lake', 'CREATE_EXTERNAL_LOCATION')) AS grants(grantee, credential_name, privilege_type)
