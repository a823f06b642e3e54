x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: two hours is allowed, and a job cluster needs no setting
    check: compute/auto-termination
    given:
      compute.clusters:
        - { <<: *cluster, auto_termination_minutes: 120 }
        - { <<: *cluster, cluster_id: c2, cluster_source: JOB }
    expect: { status: pass }

  - name: 0, an empty setting and a long one all fail
    check: compute/auto-termination
    given:
      compute.clusters:
        - { <<: *cluster, auto_termination_minutes: 0 }
        - { <<: *cluster, cluster_id: c2, cluster_name: empty, cluster_source: API }
        - { <<: *cluster, cluster_id: c3, cluster_name: long, auto_termination_minutes: 121 }
    expect:
      status: fail
      group_count: 3
      groups:
        - { match: { cluster: shared }, status: fail, value: 1 }
        - { match: { cluster: empty, auto_termination_minutes: 0 }, status: fail, value: 1 }
        - { match: { cluster: long }, status: fail, value: 1 }

  - name: a cluster that was put right passes
    check: compute/auto-termination
    given:
      compute.clusters:
        - { <<: *cluster, auto_termination_minutes: 0 }
        - { <<: *cluster, change_time: 2027-02-01 00:00:00, auto_termination_minutes: 30 }
    expect: { status: pass }

  - name: no clusters in sight is not a pass
    check: compute/auto-termination
    expect: { status: inconclusive, reason: not_visible }
