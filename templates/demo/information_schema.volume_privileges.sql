-- Planted: every user of the development workspace may write to its scratch volume. The other row is inherited.
SELECT 'admin-1@example.com' AS grantor, *
FROM (VALUES
  ('_workspace_users_dev_1002', 'dev',  'raw',       'scratch', 'WRITE_VOLUME',   'NONE'),
  ('growth',                    'prod', 'marketing', 'assets',  'ALL_PRIVILEGES', 'SCHEMA')
) AS grants(grantee, volume_catalog, volume_schema, volume_name, privilege_type, inherited_from)
