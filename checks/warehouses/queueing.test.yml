x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: a short wait and a cold start are not queueing
    check: warehouses/queueing
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, waiting_at_capacity_duration_ms: 5000 }
        - { <<: *query, waiting_for_compute_duration_ms: 240000 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: pass, value: 0 }

  - name: one of two queued
    check: warehouses/queueing
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, waiting_at_capacity_duration_ms: 5001 }
        - { <<: *query, waiting_at_capacity_duration_ms: 0 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: fail, value: 50 }

  - name: no statements
    check: warehouses/queueing
    expect: { status: inconclusive, reason: no_matching_rows }
