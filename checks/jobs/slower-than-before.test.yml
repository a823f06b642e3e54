tests:
  - name: one slow run does not move the median
    check: jobs/slower-than-before
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:40:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:20:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:20:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-07 10:00:00, period_end_time: 2027-03-07 10:59:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: -50 }

  - name: from 40 minutes to 80, over two slices
    check: jobs/slower-than-before
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:40:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 11:00:00 }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 11:00:00, period_end_time: 2027-03-05 11:20:00, result_state: SUCCEEDED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 100 }

  - name: a short job may triple
    check: jobs/slower-than-before
    set: { min_rows: 1 }
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:02:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:06:00, result_state: SUCCEEDED }
    expect: { status: pass }

  - name: a window with no runs is not evaluated
    check: jobs/slower-than-before
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
