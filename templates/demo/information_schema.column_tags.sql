-- Planted: prod.marketing.audiences.contact is written from an e-mail address, and has no tag.
SELECT 'prod' AS catalog_name, *, 'pii' AS tag_name
FROM (VALUES
  ('raw', 'customers', 'email', 'email'), ('sales', 'customers', 'email', 'email'), ('finance', 'payroll', 'iban', 'bank_account')
) AS tags(schema_name, table_name, column_name, tag_value)
