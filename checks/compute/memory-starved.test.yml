x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: one of four minutes nearly full
    check: compute/memory-starved
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, mem_used_percent: 50 }
        - { <<: *node, mem_used_percent: 60 }
        - { <<: *node, mem_used_percent: 90 }
        - { <<: *node, mem_used_percent: 95 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { workload: shared }, status: pass, value: 25 }

  - name: roomy workers do not hide a full driver
    check: compute/memory-starved
    set: { min_rows: 1 }
    given:
      compute.clusters:
        - { <<: *cluster }
      compute.node_timeline:
        - { <<: *node, driver: true, mem_used_percent: 97 }
        - { <<: *node, mem_used_percent: 40 }
        - { <<: *node, mem_used_percent: 40 }
        - { <<: *node, mem_used_percent: 40 }
    expect:
      status: fail
      group_count: 2
      groups:
        - { match: { driver: true }, status: fail, value: 100 }
        - { match: { driver: false }, status: pass, value: 0 }

  - name: no cluster ran
    check: compute/memory-starved
    expect: { status: inconclusive, reason: no_matching_rows }
