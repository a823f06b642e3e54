x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: a range, a small cluster and a job cluster
    check: compute/no-autoscaling
    given:
      compute.clusters:
        - { <<: *cluster, min_autoscale_workers: 1, max_autoscale_workers: 8 }
        - { <<: *cluster, cluster_id: c2, worker_count: 2 }
        - { <<: *cluster, cluster_id: c3, cluster_source: JOB, worker_count: 20 }
    expect: { status: pass }

  - name: a fixed size, and a range that cannot move
    check: compute/no-autoscaling
    given:
      compute.clusters:
        - { <<: *cluster, worker_count: 3 }
        - { <<: *cluster, cluster_id: c2, cluster_name: pinned, min_autoscale_workers: 8, max_autoscale_workers: 8 }
    expect:
      status: fail
      group_count: 2
      groups:
        - { match: { cluster: shared }, status: fail, value: 1 }
        - { match: { cluster: pinned }, status: fail, value: 1 }

  - name: no clusters in sight is not a pass
    check: compute/no-autoscaling
    expect: { status: inconclusive, reason: not_visible }
