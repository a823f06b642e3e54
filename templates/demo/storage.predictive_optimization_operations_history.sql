-- Planted: every operation on prod.finance.payroll has failed for three weeks.
SELECT 'acme' AS account_id, '1001' AS workspace_id, 'acme-metastore' AS metastore_name, 'prod' AS catalog_name,
  t.schema_name, t.table_name, 'prod.' || t.schema_name || '.' || t.table_name AS table_id, o.operation_type,
  d.day + to_minutes(180 + o.minute) AS start_time, start_time + INTERVAL 4 MINUTES AS end_time,
  md5(table_id || start_time) AS operation_id,
  CASE WHEN t.table_name = 'payroll' AND d.days_ago <= 21 THEN 'FAILED: PRIVATE_LINK_SETUP_ERROR' ELSE 'SUCCESSFUL' END AS operation_status,
  'ESTIMATED_DBU' AS usage_unit, (50 + (hash(table_id, start_time) % 100)::INTEGER) * 0.01 AS usage_quantity
FROM (VALUES ('raw', 'orders'), ('sales', 'orders'), ('sales', 'customers'), ('finance', 'revenue'), ('finance', 'payroll')) AS t(schema_name, table_name),
  (VALUES ('COMPACTION', 0), ('ANALYZE', 10), ('VACUUM', 20)) AS o(operation_type, minute), demo_recorded_days d
WHERE d.days_ago <= 190 AND (o.operation_type <> 'VACUUM' OR isodow(d.day) = 3)
  AND end_time <= getvariable('as_of') - INTERVAL 12 HOURS
