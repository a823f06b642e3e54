tests:
  - name: half of the timeout
    check: jobs/near-timeout
    given:
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, timeout_seconds: 3000 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:25:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:25:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:25:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 50 }

  - name: 45 minutes of 50
    check: jobs/near-timeout
    given:
      lakeflow.jobs:
        - { <<: *job, timeout_seconds: 3000 }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:45:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:45:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:45:00, result_state: SUCCEEDED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 90 }

  - name: a repair has a timeout of its own
    check: jobs/near-timeout
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - { <<: *job, timeout_seconds: 3000 }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:40:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 14:00:00, period_end_time: 2027-03-02 14:40:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:10:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 20 }

  - name: a window with no runs is not evaluated
    check: jobs/near-timeout
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
