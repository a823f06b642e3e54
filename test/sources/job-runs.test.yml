tests:
  - name: slices are not runs
    check: { metric: job_runs, window: 30d, expect: { at_least: 0 } }
    given:
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-09 22:30:00, period_end_time: 2027-03-09 23:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 23:00:00, period_end_time: 2027-03-10 00:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 00:00:00, period_end_time: 2027-03-10 00:15:00, result_state: SUCCEEDED }
    expect: { value: 1 }

  - name: a run belongs to the window in which it ends, with all its slices
    check: { metric: job_duration_p95, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_most: 2h } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 22:30:00, period_end_time: 2027-03-09 23:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 23:00:00, period_end_time: 2027-03-10 00:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 00:00:00, period_end_time: 2027-03-10 00:15:00, result_state: SUCCEEDED }
    expect: { value: 6300 }

  - name: and not to the window in which it began
    check: { metric: job_runs, window: { from: 2027-03-09, to: 2027-03-10 }, expect: { at_least: 0 } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 22:30:00, period_end_time: 2027-03-09 23:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 23:00:00, period_end_time: 2027-03-10 00:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 00:00:00, period_end_time: 2027-03-10 00:15:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-09 10:00:00, period_end_time: 2027-03-09 10:30:00, result_state: SUCCEEDED }
    expect: { value: 1 }

  - name: a run that ends on the hour has a last slice of no length
    check: { metric: job_runs, window: 30d, expect: { at_least: 0 } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 11:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 11:00:00, period_end_time: 2027-03-10 11:00:00, result_state: SUCCEEDED }
    expect: { value: 1 }

  - name: a run that is still going, or being repaired, is left out
    check: { metric: job_runs, window: 30d, expect: { at_least: 0 } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-15 09:00:00, period_end_time: 2027-03-15 10:00:00 }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-14 10:00:00, period_end_time: 2027-03-14 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-15 09:00:00, period_end_time: 2027-03-15 10:00:00 }
    expect: { value: 1 }

  - name: a repair after the window moves the run out of it
    check: { metric: job_failure_rate, window: { from: 2027-03-09, to: 2027-03-10 }, expect: { at_most: 10% } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 10:00:00, period_end_time: 2027-03-09 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-12 10:00:00, period_end_time: 2027-03-12 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-09 10:00:00, period_end_time: 2027-03-09 10:30:00, result_state: SUCCEEDED }
    expect: { value: 0 }

  - name: the wait before a repair is no part of the duration
    check: { metric: job_duration_p95, window: 30d, expect: { at_most: 2h } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-01-09 10:00:00, period_end_time: 2027-01-09 10:10:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-12 10:00:00, period_end_time: 2027-03-12 10:20:00, result_state: SUCCEEDED, run_duration_seconds: 0 }
    expect: { value: 1800 }

  - name: run ids are per workspace
    check: { metric: job_failure_rate, window: 30d, expect: { at_most: 10% } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: FAILED, workspace_id: 2 }
    expect: { value: 50 }

  - name: a result that is not known here is no failure
    check: { metric: job_failure_rate, window: 30d, expect: { at_most: 10% } }
    given:
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCESS_WITH_FAILURES }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: CANCELLED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: BLOCKED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: ERROR }
    expect: { value: 25 }

  - name: a submitted run has no job, and goes by its own name
    check: { metric: job_runs, by: [job], window: 30d, expect: { at_least: 0 } }
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED, job_id: 99, run_type: SUBMIT_RUN, run_name: airflow }
    expect:
      group_count: 1
      groups:
        - { match: { job: airflow }, value: 1 }

  - name: two tasks of one job run are two task runs
    check: { metric: task_duration_p95, by: [task], where: { job_run_id: 1 }, window: 30d, expect: { at_most: 2h } }
    given:
      lakeflow.job_task_run_timeline:
        - { <<: &task { workspace_id: 1, job_id: 7, job_run_id: 1, task_key: load }, run_id: 11, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:10:00, result_state: SUCCEEDED }
        - { <<: *task, run_id: 12, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 11:00:00, task_key: train }
        - { <<: *task, run_id: 12, period_start_time: 2027-03-10 11:00:00, period_end_time: 2027-03-10 11:05:00, result_state: SUCCEEDED, task_key: train }
    expect:
      group_count: 2
      groups:
        - { match: { task: load }, value: 600 }
        - { match: { task: train }, value: 3900 }

  - name: the newest version is taken first, and deleted jobs are dropped second
    check: { metric: job_count, expect: { at_least: 0 } }
    given:
      lakeflow.jobs:
        - *job
        - { <<: *job, change_time: 2026-07-01 00:00:00, delete_time: 2026-07-01 00:00:00 }
        - { <<: *job, job_id: 8, change_time: 2021-01-01 00:00:00 }
        - { <<: *job, workspace_id: 2 }
    expect: { value: 2 }

  - name: a job that is named is judged with no schedule
    check: { metric: job_hours_since_success, where: { job: nightly }, window: 30d, expect: { at_most: 2d } }
    given:
      lakeflow.jobs:
        - { <<: *job, paused: false }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-14 11:30:00, period_end_time: 2027-03-14 12:00:00, result_state: SUCCEEDED }
    expect: { status: pass, value: 24 }

  - name: with no grouping, the job that has waited longest decides
    check: { metric: job_hours_since_success, window: 30d, expect: { at_most: 2d } }
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false }
        - { <<: *job, job_id: 8, trigger_type: CRON, paused: false }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-14 11:30:00, period_end_time: 2027-03-14 12:00:00, result_state: SUCCEEDED }
    expect: { status: fail, value: 720, reading: at_least }

  - name: a timeout that was never recorded is not "none"
    check: { metric: job_count, where: { timeout_seconds: 0 }, expect: { equals: 0 } }
    given:
      lakeflow.jobs:
        - { <<: *job, change_time: 2025-06-01 00:00:00 }
    expect: { status: inconclusive, reason: not_visible }
