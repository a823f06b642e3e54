tests:
  - name: one run in five
    check: jobs/failure-rate
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 20 }

  - name: errors and timeouts fail, and skipped or cancelled runs do not dilute them
    check: jobs/failure-rate
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: ERROR }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: TIMED_OUT }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 6, period_start_time: 2027-03-07 10:00:00, period_end_time: 2027-03-07 10:30:00, result_state: SKIPPED }
        - { <<: *run, run_id: 7, period_start_time: 2027-03-08 10:00:00, period_end_time: 2027-03-08 10:30:00, result_state: CANCELLED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 60 }

  - name: a repaired run counts once
    check: jobs/failure-rate
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 14:00:00, period_end_time: 2027-03-10 14:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-11 10:00:00, period_end_time: 2027-03-11 10:30:00, result_state: FAILED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 50 }

  - name: a developer's copy may fail
    check: jobs/failure-rate
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - { <<: *job, name: "[dev analyst_1] nightly" }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: FAILED }
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: a window with no runs is not evaluated
    check: jobs/failure-rate
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
