-- A dashboard's read is recorded once for each of its charts.
SELECT 'acme' AS account_id, '1001' AS workspace_id, entity_type, entity_id, identity AS created_by, event_time, event_id,
  source AS source_table_full_name, target AS target_table_full_name,
  CASE WHEN source IS NULL THEN 's3://acme-landing/' || split_part(target, '.', 3) END AS source_path,
  CASE WHEN source IS NULL THEN 'PATH' ELSE 'TABLE' END AS source_type,
  CASE WHEN target IS NOT NULL THEN 'TABLE' END AS target_type
FROM demo_table_events JOIN range(3) AS charts(chart) ON chart = 0 OR entity_type = 'DASHBOARD_V3'
