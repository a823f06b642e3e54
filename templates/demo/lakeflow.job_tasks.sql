SELECT 'acme' AS account_id, workspace_id, job_id, task_key, depends_on_keys, 0 AS timeout_seconds,
  date_trunc('day', getvariable('as_of')) - to_days(since + 1) AS change_time
FROM demo_jobs, (VALUES ('prepare', []), ('publish', ['prepare'])) AS tasks(task_key, depends_on_keys)
WHERE workspace_id <> '2001'
