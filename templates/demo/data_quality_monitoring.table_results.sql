-- A scan a day. Planted: prod.finance.revenue is stale and prod.raw.orders is short of rows. prod.sales.customers has recovered.
-- Three tables were last scanned over a week ago: one in training, one whose scan failed, and one unhealthy for another cause.
WITH scans AS (
  SELECT t.*, d.day + INTERVAL 6 HOURS AS event_time,
    CASE WHEN (t.table_name = 'revenue' AND d.days_ago <= 3) OR (t.table_name = 'customers' AND d.days_ago IN (4, 5))
      THEN 'Unhealthy' ELSE 'Healthy' END AS fresh,
    CASE WHEN t.schema_name = 'raw' AND d.days_ago <= 2 THEN 'Unhealthy' ELSE 'Healthy' END AS complete
  FROM (VALUES ('raw', 'orders', 3), ('sales', 'orders', 2), ('sales', 'customers', 1), ('finance', 'revenue', 2), ('finance', 'payroll', 1))
    AS t(schema_name, table_name, impact_level), demo_recorded_days d
  WHERE d.days_ago <= 405
)
SELECT event_time, 'prod' AS catalog_name, schema_name, table_name, 'prod.' || schema_name || '.' || table_name AS table_id,
  CASE WHEN 'Unhealthy' IN (fresh, complete) THEN 'Unhealthy' ELSE 'Healthy' END AS status,
  {'status': fresh} AS freshness, {'status': complete} AS completeness,
  {'impact_level': CASE status WHEN 'Healthy' THEN 0 ELSE impact_level END} AS downstream_impact
FROM scans
WHERE event_time <= getvariable('as_of') - INTERVAL 1 HOUR
UNION ALL
SELECT getvariable('as_of') - INTERVAL 200 HOUR, 'prod', 'marketing', table_name, 'prod.marketing.' || table_name, status,
  {'status': part_status}, {'status': part_status}, {'impact_level': 0}
FROM (VALUES ('segments', 'Training', 'Unknown'), ('audiences', 'Error', 'Unknown'), ('attribution', 'Unhealthy', 'Healthy'))
  AS results(table_name, status, part_status)
