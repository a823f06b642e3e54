SELECT 'acme' AS account_id, workspace_id, job_id, run_id, period_start_time, period_end_time, result_state,
  CASE cadence WHEN 'by_hand' THEN 'ONETIME' ELSE 'CRON' END AS trigger_type, 'JOB_RUN' AS run_type,
  CASE result_state WHEN 'SUCCEEDED' THEN 'SUCCESS' WHEN 'FAILED' THEN 'RUN_EXECUTION_ERROR' END AS termination_code,
  0 AS run_duration_seconds
FROM demo_job_slices
WHERE workspace_id <> '2001' AND period_end_time + INTERVAL 1 HOUR <= getvariable('as_of')
