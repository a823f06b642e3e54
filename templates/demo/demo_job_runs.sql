-- One row for each attempt at a run. Planted: marketing-attribution fails every third day, vendor-sync stopped
-- twelve days ago, and one run of ml-training used five times its usual compute.
WITH runs AS (
  SELECT j.* EXCLUDE (name, dbus_an_hour), d.days_ago,
    CASE WHEN j.job_id = '104' AND d.days_ago > 45 THEN 'clickstream-load' ELSE j.name END AS name,
    j.dbus_an_hour * CASE WHEN j.job_id = '103' AND d.days_ago = 5 THEN 5 ELSE 1 END AS dbus_an_hour,
    j.job_id || strftime(d.day, '%y%m%d') AS run_id,
    d.day + to_hours(j.start_hour) + to_seconds((hash(j.job_id, d.day) % 40)::INTEGER) AS due_at,
    j.minutes * (54 + (hash(d.day, j.name) % 13)::INTEGER) AS seconds,
    j.name = 'nightly-etl' AND d.days_ago % 20 = 9 AS repaired,
    j.job_id = '105' AND d.days_ago % 3 = 2 AND d.days_ago < 21 AS failed
  FROM demo_jobs j
  JOIN demo_billing_days d ON d.days_ago BETWEEN j.until AND j.since
  WHERE CASE j.cadence
    WHEN 'weekdays' THEN NOT d.weekend
    WHEN 'monthly' THEN dayofmonth(d.day) = 1
    WHEN 'by_hand' THEN isodow(d.day) IN (2, 4)
    ELSE true
  END
)
SELECT runs.*, attempt,
  due_at + to_hours(3 * (attempt - 1)) AS started_at,
  started_at + to_seconds(CASE WHEN repaired THEN seconds * 3 // 5 ELSE seconds END) AS ended_at,
  CASE WHEN failed OR (repaired AND attempt = 1) THEN 'FAILED' ELSE 'SUCCEEDED' END AS result_state
FROM runs
JOIN (VALUES (1), (2)) AS attempts(attempt) ON attempt = 1 OR repaired
