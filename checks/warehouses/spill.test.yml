x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: one GiB
    check: warehouses/spill
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, spilled_local_bytes: 1073741824 }
        - { <<: *query, spilled_local_bytes: 0 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: pass, value: 1073741824 }

  - name: twice 300 GiB
    check: warehouses/spill
    given:
      compute.warehouses:
        - { <<: *warehouse }
      query.history:
        - { <<: *query, spilled_local_bytes: 322122547200 }
        - { <<: *query, spilled_local_bytes: 322122547200 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: fail, value: 644245094400 }

  - name: no statements
    check: warehouses/spill
    expect: { status: pass }
