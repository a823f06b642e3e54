x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: idle minutes and the driver do not pull the figure down
    check: compute/oversized-clusters
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 0 }
        - { <<: *node, cpu_user_percent: 0 }
        - { <<: *node, cpu_user_percent: 59 }
        - { <<: *node, driver: true, cpu_user_percent: 9 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { workload: shared }, status: pass, value: 60 }

  - name: 95% of the way from 10 to 20
    check: compute/oversized-clusters
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 9 }
        - { <<: *node, cpu_user_percent: 19 }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { workload: shared }, status: warn, value: 19.5 }

  - name: no cluster ran
    check: compute/oversized-clusters
    expect: { status: inconclusive, reason: no_matching_rows }
