-- A cluster for each of the last ten days' job runs on classic compute.
SELECT workspace_id, 'job-' || run_id AS cluster_id, 'job-' || job_id || '-run-' || run_id AS cluster_name, tags, started_at, ended_at
FROM demo_job_runs
WHERE compute = 'classic' AND workspace_id <> '2001' AND attempt = 1 AND days_ago <= 10
