x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: runtimes from 15 on, however they are named
    check: compute/old-runtimes
    given:
      compute.clusters:
        - { <<: *cluster, dbr_version: 15.4.x-scala2.12 }
        - { <<: *cluster, cluster_id: c2, dbr_version: 17.3.x-gpu-ml-scala2.13 }
        - { <<: *cluster, cluster_id: c3, dbr_version: 18.x-scala2.13 }
    expect: { status: pass }

  - name: 9.1 is older than 15, though it sorts later as text
    check: compute/old-runtimes
    given:
      compute.clusters:
        - { <<: *cluster, dbr_version: 9.1.x-scala2.12 }
        - { <<: *cluster, cluster_id: c2, dbr_version: 14.3.x-photon-scala2.12 }
    expect:
      status: fail
      group_count: 2
      groups:
        - { match: { runtime: 9.1.x-scala2.12 }, status: fail, value: 1 }
        - { match: { runtime: 14.3.x-photon-scala2.12 }, status: fail, value: 1 }

  - name: a runtime with no version in its name is unknown
    check: compute/old-runtimes
    given:
      compute.clusters:
        - { <<: *cluster, dbr_version: custom-image-scala2.12 }
    expect: { status: inconclusive, reason: not_visible }

  - name: no clusters in sight is not a pass
    check: compute/old-runtimes
    expect: { status: inconclusive, reason: not_visible }
