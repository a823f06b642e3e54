SELECT 'prod' AS table_catalog, *, 'prod.raw.mask_pii' AS mask_name
FROM (VALUES
  ('raw', 'customers', 'email'), ('sales', 'customers', 'email'), ('finance', 'payroll', 'iban')
) AS masks(table_schema, table_name, column_name)
