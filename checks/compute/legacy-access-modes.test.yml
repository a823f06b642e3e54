x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: standard and dedicated
    check: compute/legacy-access-modes
    given:
      compute.clusters:
        - { <<: *cluster, data_security_mode: USER_ISOLATION }
        - { <<: *cluster, cluster_id: c2, data_security_mode: SINGLE_USER }
    expect: { status: pass }

  - name: no isolation, and credential passthrough
    check: compute/legacy-access-modes
    given:
      compute.clusters:
        - { <<: *cluster, data_security_mode: NONE }
        - { <<: *cluster, cluster_id: c2, data_security_mode: LEGACY_PASSTHROUGH }
    expect:
      status: fail
      group_count: 2
      groups:
        - { match: { access_mode: NONE }, status: fail, value: 1 }
        - { match: { access_mode: LEGACY_PASSTHROUGH }, status: fail, value: 1 }

  - name: no clusters in sight is not a pass
    check: compute/legacy-access-modes
    expect: { status: inconclusive, reason: not_visible }
