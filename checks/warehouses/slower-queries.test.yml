x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: from 40 to 50 seconds
    check: warehouses/slower-queries
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, start_time: 2027-03-03 10:00:00, total_duration_ms: 40000 }
        - { <<: *query, total_duration_ms: 50000 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: pass, value: 25 }

  - name: from 40 to 100 seconds
    check: warehouses/slower-queries
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, start_time: 2027-03-03 10:00:00, total_duration_ms: 40000 }
        - { <<: *query, total_duration_ms: 100000 }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: warn, value: 150 }

  - name: from 1 to 5 seconds is too small to matter
    check: warehouses/slower-queries
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, start_time: 2027-03-03 10:00:00, total_duration_ms: 1000 }
        - { <<: *query, total_duration_ms: 5000 }
    expect: { status: pass }

  - name: no statements
    check: warehouses/slower-queries
    expect: { status: inconclusive, reason: no_matching_rows }
