x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: a job on 16.4
    check: compute/jobs-on-old-runtimes
    given:
      compute.clusters:
        - { <<: *cluster, cluster_source: JOB, cluster_name: job-7-run-1, dbr_version: 16.4.x-scala2.12 }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 50 }
    expect: { status: pass }

  - name: a cluster on 13.3 counts once, though it is deleted
    check: compute/jobs-on-old-runtimes
    given:
      compute.clusters:
        - { <<: *cluster, cluster_source: JOB, cluster_name: job-7-run-1, dbr_version: 13.3.x-scala2.12, delete_time: 2027-03-14 11:00:00 }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 50 }
        - { <<: *node, cpu_user_percent: 50 }
        - { <<: *node, cpu_user_percent: 50 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { workload: job-7 }, status: fail, value: 1 }

  - name: no cluster ran
    check: compute/jobs-on-old-runtimes
    given:
      compute.clusters: [*cluster]
    expect: { status: pass }

  - name: a cluster that lived 8 minutes has no node row
    check: compute/jobs-on-old-runtimes
    given:
      compute.clusters:
        - &short { <<: *cluster, cluster_source: JOB, cluster_name: job-8-run-2, dbr_version: 11.3.x-scala2.12, create_time: 2027-03-12 02:00:00, change_time: 2027-03-12 02:08:00 }
        - { <<: *short, cluster_id: c0, cluster_name: job-9-run-1, create_time: 2027-01-01 02:00:00, change_time: 2027-01-01 02:08:00 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { workload: job-8 }, status: fail, value: 1 }

  - name: clusters that ran and have no row form one inconclusive group
    check: compute/jobs-on-old-runtimes
    given:
      compute.clusters: [*cluster]
      compute.node_timeline:
        - { <<: *node, cluster_id: c2 }
        - { <<: *node, cluster_id: c3 }
    expect: { status: inconclusive, reason: not_visible, group_count: 1 }
