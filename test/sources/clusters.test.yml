x-cluster: &cluster { workspace_id: 1, cluster_id: c1, cluster_name: shared, cluster_source: UI, change_time: 2027-01-01 00:00:00 }

tests:
  - name: the newest version is taken first, and deleted clusters are dropped second
    check: { metric: cluster_count, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster }
        - { <<: *cluster, change_time: 2027-02-01 00:00:00, delete_time: 2027-02-01 00:00:00 }
        - { <<: *cluster, cluster_id: c2 }
        - { <<: *cluster, cluster_id: c2, change_time: 2027-02-01 00:00:00 }
    expect: { value: 1 }

  - name: a version from after the as-of time is not seen
    check: { metric: cluster_count, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster }
        - { <<: *cluster, change_time: 2027-03-20 00:00:00, delete_time: 2027-03-20 00:00:00 }
    expect: { value: 1 }

  - name: a cluster that has not changed for years still exists
    check: { metric: cluster_count, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster, change_time: 2022-01-01 00:00:00 }
    expect: { status: pass, value: 1 }

  - name: ids are per workspace
    check: { metric: cluster_count, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster }
        - { <<: *cluster, workspace_id: 2 }
    expect: { value: 2 }

  - name: UI and API clusters are all-purpose
    check: { metric: cluster_count, where: { all_purpose: true }, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster, cluster_id: c0, cluster_source: UI }
        - { <<: *cluster, cluster_id: c1, cluster_source: API }
        - { <<: *cluster, cluster_id: c2, cluster_source: JOB }
        - { <<: *cluster, cluster_id: c3, cluster_source: PIPELINE }
        - { <<: *cluster, cluster_id: c4, cluster_source: PIPELINE_MAINTENANCE }
    expect: { value: 2 }

  - name: a cluster that ends with its job does not lack auto-termination
    check: { metric: cluster_count, where: { auto_termination_minutes: 0 }, expect: { at_least: 0 } }
    given:
      compute.clusters:
        - { <<: *cluster }
        - { <<: *cluster, cluster_id: c2, auto_termination_minutes: 0 }
        - { <<: *cluster, cluster_id: c3, cluster_source: JOB, auto_termination_minutes: 0 }
    expect: { value: 2 }
