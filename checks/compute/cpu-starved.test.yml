x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: 90% is not yet saturated
    check: compute/cpu-starved
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 89 }
        - { <<: *node, cpu_user_percent: 98 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { workload: shared }, status: pass, value: 50 }

  - name: a quiet driver does not hide saturated workers
    check: compute/cpu-starved
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 90 }
        - { <<: *node, cpu_user_percent: 98 }
        - { <<: *node, driver: true, cpu_user_percent: 9 }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { workload: shared }, status: warn, value: 100 }

  - name: no cluster ran
    check: compute/cpu-starved
    expect: { status: inconclusive, reason: no_matching_rows }
