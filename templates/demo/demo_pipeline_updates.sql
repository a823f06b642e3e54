-- One update a day, each inside one clock hour. Planted: a full refresh of orders-ingest three days ago.
SELECT p.*, p.pipeline_id || strftime(d.day, '-%y%m%d') AS update_id,
  CASE WHEN p.pipeline_id = 'pl-orders' AND d.days_ago = 3 THEN 'FULL_REFRESH' ELSE 'REFRESH' END AS update_type,
  CASE WHEN p.pipeline_id = 'pl-events' AND d.days_ago % 30 = 11 THEN 'FAILED' ELSE 'COMPLETED' END AS result_state,
  p.minutes * (54 + (hash(d.day, p.pipeline_id) % 13)::INTEGER) * CASE update_type WHEN 'REFRESH' THEN 1 ELSE 2 END AS seconds,
  d.day + to_hours(p.start_hour) AS started_at,
  started_at + to_seconds(seconds) AS ended_at
FROM demo_pipelines p, demo_billing_days d
