-- Planted: everyone may read prod.finance, payroll included.
SELECT *, string_split(securable, '.') AS parts, 'admin-1@example.com' AS grantor
FROM (VALUES
  ('prod',                 'account users', 'USE_CATALOG'),
  ('prod',                 'account users', 'BROWSE'),
  ('prod',                 'platform',      'SELECT'),
  ('dev',                  'account users', 'USE_CATALOG'),
  ('dev',                  'platform',      'MODIFY'),
  ('prod.sales',           'analysts',      'USE_SCHEMA'),
  ('prod.sales',           'analysts',      'SELECT'),
  ('prod.marketing',       'growth',        'ALL_PRIVILEGES'),
  ('prod.finance',         'account users', 'USE_SCHEMA'),
  ('prod.finance',         'account users', 'SELECT'),
  ('prod.finance.revenue', 'analysts',      'SELECT'),
  ('prod.finance.payroll', 'finance-data',  'MODIFY')
) AS grants(securable, grantee, privilege_type)
