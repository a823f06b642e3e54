tests:
  - name: failed and cancelled runs were not skipped
    check: jobs/skipped-runs
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: CANCELLED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 0 }

  - name: one in five, with a slice of no length
    check: jobs/skipped-runs
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-09 10:00:00, period_end_time: 2027-03-09 10:00:00, result_state: SKIPPED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 20 }

  - name: a window with no runs is not evaluated
    check: jobs/skipped-runs
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
