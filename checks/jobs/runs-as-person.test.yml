tests:
  - name: a service principal, and a person who starts a job by hand
    check: jobs/runs-as-person
    given:
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, trigger_type: CRON, paused: false, run_as_user_name: 6f1c-42 }
        - { <<: *job, job_id: 8, paused: false, run_as_user_name: analyst-1@example.com }
    expect:
      status: pass
      groups: []

  - name: a person on a schedule
    check: jobs/runs-as-person
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false, run_as_user_name: analyst-1@example.com }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: an old NULL is unknown
    check: jobs/runs-as-person
    given:
      lakeflow.jobs:
        - { <<: *job, change_time: 2025-06-01 00:00:00 }
    expect: { status: inconclusive, reason: not_visible }

  - name: no visible jobs are no evidence
    check: jobs/runs-as-person
    evidence: { lakeflow.jobs: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
