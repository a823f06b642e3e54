x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: half of the minutes idle, where 4 user and 1 system is not idle
    check: compute/idle-clusters
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 1 }
        - { <<: *node, cpu_user_percent: 4 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { workload: shared }, status: pass, value: 50 }

  - name: three of four minutes idle
    check: compute/idle-clusters
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 0 }
        - { <<: *node, cpu_user_percent: 1 }
        - { <<: *node, cpu_user_percent: 3.9 }
        - { <<: *node, cpu_user_percent: 60 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { workload: shared }, status: fail, value: 75 }

  - name: the clusters of one job are judged together
    check: compute/idle-clusters
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster, cluster_source: JOB, cluster_name: job-7-run-1 }
        - { <<: *cluster, cluster_id: c2, cluster_source: JOB, cluster_name: job-7-run-2-main }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 1 }
        - { <<: *node, cluster_id: c2, cpu_user_percent: 80 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { workload: job-7 }, status: pass, value: 50 }

  - name: a cluster that barely ran is not evaluated
    check: compute/idle-clusters
    given:
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 1 }
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: no cluster ran
    check: compute/idle-clusters
    expect: { status: inconclusive, reason: no_matching_rows }
