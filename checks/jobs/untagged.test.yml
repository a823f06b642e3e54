tests:
  - name: a tag was added, and the untagged job was deleted
    check: jobs/untagged
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
        - { <<: *job, tags: { team: ml }, change_time: 2026-07-01 00:00:00 }
        - { <<: *job, job_id: 8 }
        - { <<: *job, job_id: 8, change_time: 2026-07-01 00:00:00, delete_time: 2026-07-01 00:00:00 }
    expect:
      status: pass
      groups: []

  - name: no tags
    check: jobs/untagged
    given:
      lakeflow.jobs:
        - { <<: *job, tags: {} }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: a required tag is missing
    check: jobs/untagged
    set: { with: { tags: [env, team] } }
    given:
      lakeflow.jobs:
        - { <<: *job, tags: { env: prod } }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: no visible jobs are no evidence
    check: jobs/untagged
    evidence: { lakeflow.jobs: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
