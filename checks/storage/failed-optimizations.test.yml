x-operation: &operation { catalog_name: prod, schema_name: sales, table_name: orders, start_time: 2027-03-10 03:00:00, operation_status: SUCCESSFUL }

tests:
  - name: one failure in four
    check: storage/failed-optimizations
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
        - { <<: *operation }
        - { <<: *operation }
        - { <<: *operation, operation_status: "FAILED: INTERNAL_ERROR" }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: pass, value: 25 }

  - name: three failures in four, of any cause
    check: storage/failed-optimizations
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
        - { <<: *operation, operation_status: "FAILED: INTERNAL_ERROR" }
        - { <<: *operation, operation_status: "FAILED: INTERNAL_ERROR" }
        - { <<: *operation, operation_status: "FAILED: PRIVATE_LINK_SETUP_ERROR" }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: fail, value: 75 }

  - name: a single failure is not evaluated
    check: storage/failed-optimizations
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, operation_status: "FAILED: INTERNAL_ERROR" }
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: no operations
    check: storage/failed-optimizations
    expect: { status: inconclusive, reason: no_matching_rows }
