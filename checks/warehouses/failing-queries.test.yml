x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: a cancelled statement has not failed
    check: warehouses/failing-queries
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query }
        - { <<: *query, execution_status: CANCELED }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: pass, value: 0 }

  - name: one of four failed
    check: warehouses/failing-queries
    set: { min_rows: 1 }
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query }
        - { <<: *query }
        - { <<: *query, execution_status: CANCELED }
        - { <<: *query, execution_status: FAILED }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: fail, value: 25 }

  - name: a few statements are not evaluated
    check: warehouses/failing-queries
    given:
      query.history:
        - { <<: *query, execution_status: FAILED }
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: no statements
    check: warehouses/failing-queries
    expect: { status: inconclusive, reason: no_matching_rows }
