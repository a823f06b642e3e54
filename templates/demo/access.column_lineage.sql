SELECT 'acme' AS account_id, '1001' AS workspace_id, entity_type, entity_id, identity AS created_by, event_time, event_id,
  source AS source_table_full_name, split_part(pair, '>', 1) AS source_column_name,
  target AS target_table_full_name, nullif(split_part(pair, '>', 2), '') AS target_column_name
FROM (SELECT *, unnest(string_split(columns, ' ')) AS pair FROM demo_table_events WHERE source IS NOT NULL)
