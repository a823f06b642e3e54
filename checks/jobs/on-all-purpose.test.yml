tests:
  - name: job clusters and warehouses are fine
    check: jobs/on-all-purpose
    given:
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      compute.clusters:
        - { workspace_id: 1, cluster_id: c1, cluster_source: JOB, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_task_run_timeline:
        - { <<: &task { workspace_id: 1, job_id: 7, job_run_id: 1, task_key: load }, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED, compute_ids: [c1, w1] }
    expect:
      status: pass
      groups: []

  - name: a job counts once, on a cluster since deleted
    check: jobs/on-all-purpose
    given:
      lakeflow.jobs:
        - *job
      compute.clusters:
        - { workspace_id: 1, cluster_id: c1, cluster_source: UI, change_time: 2026-06-01 00:00:00 }
        - { workspace_id: 1, cluster_id: c1, cluster_source: UI, change_time: 2026-07-01 00:00:00, delete_time: 2026-07-01 00:00:00 }
      lakeflow.job_task_run_timeline:
        - { <<: *task, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED, compute_ids: [w1, c1] }
        - { <<: *task, run_id: 2, period_start_time: 2027-03-11 10:00:00, period_end_time: 2027-03-11 10:30:00, result_state: SUCCEEDED, compute_ids: [c1] }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: a stream that never ends counts
    check: jobs/on-all-purpose
    given:
      lakeflow.jobs:
        - *job
      compute.clusters:
        - { workspace_id: 1, cluster_id: c1, cluster_source: API, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_task_run_timeline:
        - { <<: *task, run_id: 1, period_start_time: 2027-03-14 10:00:00, period_end_time: 2027-03-14 11:00:00, compute_ids: [c1] }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 1 }

  - name: with no cluster in sight, nothing is known
    check: jobs/on-all-purpose
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_task_run_timeline:
        - { <<: *task, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED, compute_ids: [c1] }
    expect: { status: inconclusive, reason: not_visible }

  - name: a window with no runs is quiet
    check: jobs/on-all-purpose
    given:
      lakeflow.jobs:
        - *job
      compute.clusters:
        - { workspace_id: 1, cluster_id: c1, cluster_source: UI, change_time: 2026-06-01 00:00:00 }
    expect: { status: pass }
