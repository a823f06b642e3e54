-- Three jobs have a second version: web-events was renamed, legacy-export deleted and holiday-campaign paused.
-- vendor-sync has two triggers, which leaves its `trigger` and `paused` NULL.
WITH versions AS (
  SELECT *, date_trunc('day', getvariable('as_of')) - to_days(since + 1) AS create_time,
    CASE WHEN edited THEN date_trunc('day', getvariable('as_of')) - to_days(CASE job_id WHEN '104' THEN 45 ELSE until - 1 END)
      ELSE create_time END AS change_time,
    '0 0 ' || start_hour || CASE cadence WHEN 'daily' THEN ' * * ?' WHEN 'weekdays' THEN ' ? * MON-FRI' WHEN 'monthly' THEN ' 1 * ?' END AS cron
  FROM demo_jobs
  JOIN (VALUES (false), (true)) AS edits(edited) ON NOT edited OR job_id IN ('104', '109', '110')
  WHERE workspace_id <> '2001'
)
SELECT 'acme' AS account_id, workspace_id, job_id,
  CASE WHEN job_id = '104' AND NOT edited THEN 'clickstream-load' ELSE name END AS name,
  tags, create_time, change_time,
  CASE WHEN job_id = '109' AND edited THEN change_time END AS delete_time,
  CASE WHEN cron IS NOT NULL AND job_id <> '107' THEN {'schedule': {'quartz_cron_expression': cron, 'timezone_id': 'UTC'}} END AS "trigger",
  CASE WHEN job_id = '107' THEN [
    {'schedule': {'quartz_cron_expression': cron, 'timezone_id': 'UTC'}, 'file_arrival': NULL, 'paused': false},
    {'schedule': NULL, 'file_arrival': {'url': '/Volumes/prod/raw/vendor'}, 'paused': false}
  ] END AS triggers,
  CASE WHEN job_id = '107' THEN 'MULTIPLE' WHEN cron IS NOT NULL THEN 'CRON' END AS trigger_type,
  CASE WHEN job_id <> '107' THEN job_id = '110' AND edited END AS paused,
  4 * 3600 AS timeout_seconds,
  CASE WHEN cron IS NULL THEN 'engineer-1@example.com' ELSE 'svc-' || team END AS run_as_user_name,
  'engineer-1@example.com' AS creator_user_name
FROM versions
