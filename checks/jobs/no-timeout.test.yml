tests:
  - name: the newest version has one
    check: jobs/no-timeout
    given:
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, trigger_type: CRON, paused: false, timeout_seconds: 0 }
        - { <<: *job, trigger_type: CRON, paused: false, timeout_seconds: 3600, change_time: 2026-07-01 00:00:00 }
      lakeflow.job_tasks:
        - { workspace_id: 1, job_id: 7, task_key: a, change_time: 2026-06-01 00:00:00, timeout_seconds: 0 }
    expect:
      status: pass
      groups: []

  - name: every task has its own
    check: jobs/no-timeout
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false, timeout_seconds: 0 }
      lakeflow.job_tasks:
        - { workspace_id: 1, job_id: 7, task_key: a, change_time: 2026-06-01 00:00:00, timeout_seconds: 600 }
        - { workspace_id: 1, job_id: 7, task_key: b, change_time: 2026-06-01 00:00:00, timeout_seconds: 600 }
    expect:
      status: pass
      groups: []

  - name: one task has none
    check: jobs/no-timeout
    given:
      lakeflow.jobs:
        - { <<: *job, trigger_type: CRON, paused: false, timeout_seconds: 0 }
      lakeflow.job_tasks:
        - { workspace_id: 1, job_id: 7, task_key: a, change_time: 2026-06-01 00:00:00, timeout_seconds: 600 }
        - { workspace_id: 1, job_id: 7, task_key: b, change_time: 2026-06-01 00:00:00, timeout_seconds: 0 }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: an old NULL is unknown
    check: jobs/no-timeout
    given:
      lakeflow.jobs:
        - { <<: *job, change_time: 2025-06-01 00:00:00 }
    expect: { status: inconclusive, reason: not_visible }

  - name: no visible jobs are no evidence
    check: jobs/no-timeout
    evidence: { lakeflow.jobs: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
