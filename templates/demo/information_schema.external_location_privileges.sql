-- Planted: an external location that has the name of a catalog.
SELECT 'admin-1@example.com' AS grantor, 'NONE' AS inherited_from, *
FROM (VALUES ('platform', 'prod', 'READ_FILES')) AS grants(grantee, external_location_name, privilege_type)
