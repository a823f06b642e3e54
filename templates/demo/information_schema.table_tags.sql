SELECT parts[1] AS catalog_name, parts[2] AS schema_name, parts[3] AS table_name, 'domain' AS tag_name, domain AS tag_value
FROM demo_catalog_tables
UNION ALL
VALUES
  ('prod', 'sales', 'orders_v1', 'system.certification_status', 'deprecated'),
  ('prod', 'finance', 'revenue', 'system.certification_status', 'certified'),
  ('prod', 'finance', 'payroll', 'sensitivity', 'restricted')
