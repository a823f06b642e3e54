tests:
  - name: succeeded yesterday
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, trigger_type: CRON, paused: false, trigger: { schedule: { quartz_cron_expression: "0 0 10 ? * MON-FRI" } } }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-14 09:30:00, period_end_time: 2027-03-14 10:00:00, result_state: SUCCEEDED }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 26 }

  - name: has only failed for ten days
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-05 11:30:00, period_end_time: 2027-03-05 12:00:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-14 10:00:00, period_end_time: 2027-03-14 10:30:00, result_state: FAILED }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 240 }

  - name: a job with no runs at all does not vanish
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 720 }

  - name: a new job counts from its creation
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false, create_time: 2027-03-14 12:00:00, change_time: 2027-03-14 12:00:00 }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 24 }

  - name: paused, manual, monthly and deleted jobs are not due
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: true }
        - { <<: *job, job_id: 8, paused: false }
        - { <<: *job, job_id: 9, trigger_type: CRON, paused: false, trigger: { schedule: { quartz_cron_expression: "0 0 7 1 * ?" } } }
        - { <<: *job, job_id: 10, trigger_type: CRON, paused: false, trigger: { schedule: { quartz_cron_expression: "0 0 7 ? * 2#1" } } }
        - { <<: *job, job_id: 11, trigger_type: CRON, paused: false, trigger: { periodic: { interval: 2, units: WEEKS } } }
        - { <<: *job, job_id: 12, trigger_type: CRON, paused: false }
        - { <<: *job, job_id: 12, trigger_type: CRON, paused: false, change_time: 2026-07-01 00:00:00, delete_time: 2026-07-01 00:00:00 }
    expect:
      status: inconclusive
      reason: no_matching_rows
      groups: []

  - name: an old job is on a schedule if its runs say so
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, change_time: 2025-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-01-05 10:00:00, period_end_time: 2027-01-05 10:30:00, result_state: SUCCEEDED, trigger_type: CRON }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 720 }

  - name: so is a job with several triggers
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, paused: false }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-01-05 10:00:00, period_end_time: 2027-01-05 10:30:00, result_state: SUCCEEDED, trigger_type: CRON }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 720 }

  - name: a run that outlasts its schedule is no sign of one
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, paused: false, change_time: 2027-01-05 10:30:00 }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-01-05 10:00:00, period_end_time: 2027-01-05 11:00:00, trigger_type: CRON }
        - { <<: *run, run_id: 1, period_start_time: 2027-01-05 11:00:00, period_end_time: 2027-01-05 11:30:00, result_state: SUCCEEDED, trigger_type: CRON }
    expect:
      status: inconclusive
      reason: no_matching_rows
      groups: []

  - name: the schedule of an old job with no such runs is unknown
    check: jobs/stopped-succeeding
    given:
      lakeflow.jobs:
        - { <<: *job, change_time: 2025-06-01 00:00:00 }
    expect: { status: inconclusive, reason: not_visible }

  - name: no visible jobs are no evidence
    check: jobs/stopped-succeeding
    evidence: { lakeflow.jobs: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
