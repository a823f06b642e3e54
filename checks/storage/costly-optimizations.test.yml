x-operation: &operation { catalog_name: prod, schema_name: sales, table_name: orders, start_time: 2027-03-10 03:00:00, operation_status: SUCCESSFUL }

tests:
  - name: 500 DBUs
    check: storage/costly-optimizations
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, usage_unit: ESTIMATED_DBU, usage_quantity: 499.9 }
        - { <<: *operation, usage_unit: ESTIMATED_DBU, usage_quantity: 0.1 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: pass, value: 500 }

  - name: a failed operation costs too
    check: storage/costly-optimizations
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, usage_unit: ESTIMATED_DBU, usage_quantity: 400 }
        - { <<: *operation, usage_unit: ESTIMATED_DBU, usage_quantity: 100.5, operation_status: "FAILED: INTERNAL_ERROR" }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: fail, value: 500.5 }

  - name: no operations
    check: storage/costly-optimizations
    expect: { status: inconclusive, reason: no_matching_rows }
