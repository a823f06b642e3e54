source: job_runs
description: One row for each job run that has ended, with all its slices and repairs. Its last result decides.
time: ended_at
sql: |
  SELECT r.* FROM {{runs "lakeflow.job_run_timeline"}} r
joins:
  jobs: { source: job_versions, on: { workspace_id: workspace_id, job_id: job_id } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  job: { key: [workspace_id, job_id], label: &job-name "coalesce(jobs.name, run_name)", inventory: jobs.job }
  job_id: { sql: job_id, inventory: jobs.job_id }
  job_name: { sql: *job-name, inventory: jobs.job_name, description: "The job's present name, or a submitted run's own." }
  job_run_id: run_id
  tag: { map: jobs.tags, description: The job's present tags. }
  development_copy: { sql: "coalesce(jobs.name LIKE '[dev %', false)", type: boolean, description: "A bundle's `[dev NAME]` copy." }
  result:
    sql: result_state
    upper_case: true
    known: [SUCCEEDED, FAILED, ERROR, TIMED_OUT, SKIPPED, BLOCKED, CANCELLED]
    description: "SUCCEEDED, FAILED, ERROR, TIMED_OUT, SKIPPED, BLOCKED or CANCELLED."
  termination_code:
    description: "Why the run ended, such as RUN_EXECUTION_ERROR."
    sql: termination_code
    upper_case: true
    known:
      [SUCCESS, CANCELLED, SKIPPED, DRIVER_ERROR, CLUSTER_ERROR, REPOSITORY_CHECKOUT_FAILED, INVALID_CLUSTER_REQUEST,
      WORKSPACE_RUN_LIMIT_EXCEEDED, FEATURE_DISABLED, CLUSTER_REQUEST_LIMIT_EXCEEDED, STORAGE_ACCESS_ERROR,
      RUN_EXECUTION_ERROR, UNAUTHORIZED_ERROR, LIBRARY_INSTALLATION_ERROR, MAX_CONCURRENT_RUNS_EXCEEDED,
      MAX_SPARK_CONTEXTS_EXCEEDED, RESOURCE_NOT_FOUND, INVALID_RUN_CONFIGURATION, CLOUD_FAILURE,
      MAX_JOB_QUEUE_SIZE_EXCEEDED]
  run_type:
    description: "JOB_RUN; or SUBMIT_RUN and WORKFLOW_RUN, which belong to no saved job."
    sql: run_type
    upper_case: true
    known: [JOB_RUN, SUBMIT_RUN, WORKFLOW_RUN]
  trigger_type:
    description: "What started the run, such as CRON or ONETIME."
    sql: trigger_type
    upper_case: true
    known: [CRON, PERIODIC, CONTINUOUS, FILE_ARRIVAL, TABLE, MODEL, ONETIME, ONETIME_RETRY, RUN_JOB_TASK]
measures:
  runs: { count: "*" }
  failed: { count: "*", when: &failed "result_state IN ('FAILED', 'ERROR', 'TIMED_OUT')" }
  skipped: { count: "*", when: result_state = 'SKIPPED' }
  repaired: { count: "*", when: attempts > 1 }
  duration_p50: { percentile: duration_ms, at: 0.5 }
  duration_p95: { percentile: duration_ms, at: 0.95 }
  limited_duration_p95: { percentile: duration_ms, at: 0.95, when: jobs.timeout_seconds > 0 }
  unknown_timeout: { count: "*", when: jobs.timeout_seconds IS NULL }
  timeout_ms: { max: jobs.timeout_seconds * 1000 }
metrics:
  job_runs:
    description: Runs that ended. A repaired run counts once.
    value: runs
    unit: count
    partial: lower_bound
    empty: zero
    contributors: [job]
  job_failures:
    description: Runs whose last result is FAILED, ERROR or TIMED_OUT.
    value: runs
    rows: *failed
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [job]
  job_failure_rate:
    description: The share of ended runs whose last result is FAILED, ERROR or TIMED_OUT.
    ratio: [failed, runs]
    unit: percent
  job_skip_rate:
    description: The share of ended runs that were skipped, mostly because the run before was still going.
    ratio: [skipped, runs]
    unit: percent
  job_repair_rate:
    description: The share of ended runs that were repaired at least once.
    ratio: [repaired, runs]
    unit: percent
  job_duration_median:
    description: The median time that a run took. The wait before a repair is left out, as are runs that never started.
    value: duration_p50
    rows: &started result_state NOT IN ('SKIPPED', 'BLOCKED')
    unit: seconds
    divide_by: 1000
  job_duration_p95:
    description: The time within which 95% of runs ended. The wait before a repair is left out, as are runs that never started.
    value: duration_p95
    rows: *started
    unit: seconds
    divide_by: 1000
  job_timeout_use:
    description: The 95th percentile of successful, unrepaired runs, as a share of the job's present timeout. Use it by job.
    ratio: [limited_duration_p95, timeout_ms]
    rows: >-
      result_state = 'SUCCEEDED' AND attempts = 1 AND jobs.delete_time IS NULL
      AND (jobs.timeout_seconds > 0 OR jobs.timeout_seconds IS NULL AND jobs.predates_settings)
    gaps:
      not_visible:
        measure: unknown_timeout
        expected: true
        advice: The job was last saved before Databricks recorded timeouts. Save it again.
    unit: percent
    caveat: Jobs with no timeout are left out.
