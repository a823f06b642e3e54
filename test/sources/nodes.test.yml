x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }
x-node: &node { workspace_id: 1, cluster_id: c1, driver: false, start_time: 2027-03-14 10:00:00, cpu_system_percent: 1 }

tests:
  - name: CPU is user plus system, without waiting, over the minutes that have it
    check: { metric: cluster_cpu, window: 7d, expect: { at_least: 0 } }
    given:
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 10.5, cpu_wait_percent: 50 }
        - { <<: *node, cpu_user_percent: 29 }
        - { <<: *node }
    expect: { value: 20.75 }

  - name: CPU needs no table but its own
    check: { metric: cluster_cpu, by: [cluster_id], window: 7d, expect: { at_least: 0 } }
    evidence: { compute.clusters: unavailable }
    given:
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 9 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { cluster_id: c1 }, status: pass, value: 10 }

  - name: a row is one node for one minute, however many versions its cluster has
    check: { metric: node_hours, where: { cluster_name: shared }, window: 7d, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster }
        - { <<: *cluster, change_time: 2027-02-01 00:00:00 }
        - { <<: *cluster, workspace_id: 2 }
      compute.node_timeline:
        - { <<: *node, driver: true }
        - { <<: *node }
        - { <<: *node }
    expect: { value: 0.05 }

  - name: memory is a mean over node-minutes
    check: { metric: cluster_memory, window: 7d, expect: { at_least: 0 } }
    given:
      compute.node_timeline:
        - { <<: *node, mem_used_percent: 40 }
        - { <<: *node, mem_used_percent: 65 }
    expect: { value: 52.5 }

  - name: the idle threshold can be set
    check: { metric: cluster_idle_share, with: { idle_below: 15 }, window: 7d, expect: { at_least: 0 } }
    given:
      compute.node_timeline:
        - { <<: *node, cpu_user_percent: 9 }
        - { <<: *node, cpu_user_percent: 19 }
    expect: { value: 50 }

  - name: no classic compute is no value, not an idle share of 0
    check: { metric: cluster_idle_share, window: 7d, expect: { at_least: 0 } }
    expect: { status: inconclusive, reason: no_matching_rows }
