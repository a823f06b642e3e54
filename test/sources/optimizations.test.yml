x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }
x-operation: &operation { catalog_name: prod, schema_name: sales, table_name: orders, start_time: 2027-03-10 03:00:00, operation_status: SUCCESSFUL }

tests:
  - name: operations need no table but their own, and go by their own names
    check: { metric: optimization_operations, by: [table, operation], window: 7d, expect: { at_least: 0 } }
    evidence: { query.history: unavailable }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, operation_type: COMPACTION }
        - { <<: *operation, operation_type: COMPACTION, table_name: Orders, operation_status: "FAILED: INTERNAL_ERROR" }
        - { <<: *operation, operation_type: VACUUM }
    expect:
      status: pass
      group_count: 2
      groups:
        - { match: { table: prod.sales.orders, operation: COMPACTION }, status: pass, value: 2 }
        - { match: { table: prod.sales.orders, operation: VACUUM }, status: pass, value: 1 }

  - name: a statement that failed did no maintenance
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: OPTIMIZE prod.sales.orders, execution_status: FAILED }
    expect: { status: pass, value: 0 }

  - name: a table whose automatic maintenance fails, or ended long ago, is not maintained
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, operation_status: "FAILED: INTERNAL_ERROR" }
        - { <<: *operation, start_time: 2027-01-10 03:00:00 }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE prod.sales.orders" }
    expect: { status: pass, value: 0 }

  - name: a name in backticks may hold what looks like a comment
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation, catalog_name: eu--prod }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE `eu--prod`.sales.orders" }
    expect: { status: fail, value: 1 }

  - name: a short name that could be a maintained table is not guessed at
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE sales.orders" }
    expect: { status: inconclusive, reason: not_visible }

  - name: a short name that cannot be one, and a path, do not matter
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE events" }
        - { <<: *query, statement_text: "VACUUM '/mnt/orders'" }
        - { <<: *query, statement_text: "OPTIMIZE delta.`/mnt/orders`" }
    expect: { status: pass, value: 0 }

  - name: a duplicate that can be read fails beside text that cannot
    check: { metric: duplicate_maintenance, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE prod.sales.orders" }
        - { <<: *query, statement_text: "<REDACTED>" }
    expect: { status: fail, value: 1 }

  - name: redacted text hides the maintenance of a named table too
    check: { metric: duplicate_maintenance, where: { table: prod.sales.orders }, window: 7d, expect: { equals: 0 } }
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "<REDACTED>" }
    expect: { status: inconclusive, reason: not_visible }
