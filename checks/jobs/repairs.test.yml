tests:
  - name: a second slice is no repair
    check: jobs/repairs
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 11:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 11:00:00, period_end_time: 2027-03-02 11:30:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 0 }

  - name: two of five runs, one of them twice
    check: jobs/repairs
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 12:00:00, period_end_time: 2027-03-02 12:30:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 14:00:00, period_end_time: 2027-03-02 14:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 14:00:00, period_end_time: 2027-03-03 14:30:00, result_state: SUCCEEDED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 40 }

  - name: a window with no runs is not evaluated
    check: jobs/repairs
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
