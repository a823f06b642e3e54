x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: a cluster with a policy, and a job cluster with none
    check: compute/no-policy
    given:
      compute.clusters:
        - { <<: *cluster, policy_id: p1 }
        - { <<: *cluster, cluster_id: c2, cluster_source: JOB }
    expect: { status: pass }

  - name: a cluster whose policy was taken off
    check: compute/no-policy
    given:
      compute.clusters:
        - { <<: *cluster, policy_id: p1 }
        - { <<: *cluster, change_time: 2027-02-01 00:00:00 }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { cluster: shared }, status: warn, value: 1 }

  - name: no clusters in sight is not a pass
    check: compute/no-policy
    expect: { status: inconclusive, reason: not_visible }
