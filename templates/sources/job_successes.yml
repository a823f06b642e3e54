source: job_successes
description: One row for each job that exists, with its last success in the window.
# Whatever is recorded of a job's triggers, a scheduled run that began since its last change shows a live schedule.
sql: |
  SELECT j.*, ok.succeeded_at, s.is_infrequent,
    CASE WHEN s.is_paused THEN false WHEN fired.fired_at > j.change_time THEN true ELSE s.is_scheduled END AS is_due
  FROM {{source "jobs"}} j
  LEFT JOIN {{source "job_schedules"}} s ON j.workspace_id = s.workspace_id AND j.job_id = s.job_id
  LEFT JOIN (
    SELECT workspace_id, job_id, max(ended_at) AS succeeded_at FROM {{source "job_runs"}} r
    WHERE result_state = 'SUCCEEDED' GROUP BY workspace_id, job_id
  ) ok ON j.workspace_id = ok.workspace_id AND j.job_id = ok.job_id
  LEFT JOIN (
    SELECT workspace_id, job_id, max(started_at) AS fired_at FROM (
      SELECT workspace_id, job_id, min(period_start_time) AS started_at FROM {{history "lakeflow.job_run_timeline"}} t
      WHERE trigger_type IN ('CRON', 'PERIODIC') GROUP BY workspace_id, job_id, run_id
    ) scheduled GROUP BY workspace_id, job_id
  ) fired ON j.workspace_id = fired.workspace_id AND j.job_id = fired.job_id
  WHERE j.create_time IS NULL OR j.create_time < {{to}}
joins:
  live: { source: live_workspaces, on: { singleton: "1" } }
rows: coalesce(array_contains(live.ids, workspace_id), true)
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  job: { key: [workspace_id, job_id], label: name, inventory: jobs.job }
  job_id: { sql: job_id, inventory: jobs.job_id }
  job_name: { sql: name, inventory: jobs.job_name }
  tag: { map: tags }
  development_copy: { sql: "coalesce(name LIKE '[dev %', false)", type: boolean, description: "A bundle's `[dev NAME]` copy." }
  scheduled: { sql: is_due, type: boolean, description: The job is on a schedule that is not paused. Missing where that is not recorded. }
  infrequent: { sql: is_infrequent, type: boolean, description: "The schedule can leave more than a week between runs, as a monthly one does." }
measures:
  oldest_success:
    min: coalesce(unix_seconds(succeeded_at), unix_seconds(create_time), 0)
    when: "{{#if named}}true{{else}}is_due{{/if}}"
  schedule_unknown: { count: "*", when: "{{#if named}}false{{else}}is_due IS NULL{{/if}}" }
metrics:
  job_hours_since_success:
    description: >-
      The longest that a scheduled, unpaused job has gone without a successful run; for a new job, the time since it was
      created. A job that the check names is judged whatever starts it.
    age: oldest_success
    rows: "{{#if named}}true{{else}}coalesce(is_due, true){{/if}}"
    unit: hours
    gaps:
      not_visible:
        measure: schedule_unknown
        by: job
        expected: true
        advice: >-
          The job was last saved before Databricks recorded triggers, and has no scheduled run on record. Save it again,
          or leave such jobs out with `where: { scheduled: true }`.
