-- All-purpose clusters run on weekdays. Beyond ten days only each Wednesday's first quarter of an hour is kept.
WITH sessions AS (
  SELECT c.workspace_id, c.cluster_id, d.day + to_hours(c.start_hour) AS started_at,
    CASE WHEN d.days_ago <= 10 THEN c.minutes ELSE 15 END AS minutes, c.nodes, c.idle_percent
  FROM demo_clusters c, demo_recorded_days d
  WHERE NOT d.weekend AND (d.days_ago <= 10 OR (isodow(d.day) = 3 AND d.days_ago <= 100))
  UNION ALL
  SELECT workspace_id, cluster_id, date_trunc('minute', started_at), date_diff('minute', started_at, ended_at), 2, 5
  FROM demo_job_clusters
  UNION ALL
  -- compute.clusters has no row for this cluster.
  SELECT '1002', '0105-unlisted', date_trunc('minute', getvariable('as_of')) - INTERVAL 200 HOUR, 12, 1, 5
), minutes AS (
  SELECT s.*, node, s.started_at + to_minutes(minute) AS start_time,
    hash(s.cluster_id, start_time) % 100 < s.idle_percent AS idle, (hash(node, start_time) % 1000) / 1000 AS noise
  FROM (SELECT *, unnest(range(minutes)) AS minute FROM sessions) s
  JOIN range(3) AS nodes(node) ON node < s.nodes
)
SELECT 'acme' AS account_id, workspace_id, cluster_id, 'i-' || cluster_id || '-' || node AS instance_id,
  start_time, start_time + INTERVAL 1 MINUTE AS end_time, node = 0 AS driver, 'i3.xlarge' AS node_type,
  round(CASE WHEN idle THEN 0.5 + 2 * noise WHEN node = 0 THEN 8 + 20 * noise ELSE 30 + 55 * noise END, 2) AS cpu_user_percent,
  CASE WHEN idle THEN 0.5 ELSE 4 END AS cpu_system_percent,
  CASE WHEN idle THEN 0 ELSE 1.5 END AS cpu_wait_percent,
  round(CASE WHEN idle THEN 30 ELSE 50 END + 25 * noise, 2) AS mem_used_percent, 0 AS mem_swap_percent
FROM minutes
WHERE start_time < getvariable('as_of') - INTERVAL 1 HOUR
