x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }
x-operation: &operation { catalog_name: prod, schema_name: sales, table_name: orders, start_time: 2027-03-10 03:00:00, operation_status: SUCCESSFUL }

tests:
  - name: work that predictive optimization does not do
    check: storage/duplicate-maintenance
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "OPTIMIZE prod.sales.orders ZORDER BY (id)" }
        - { <<: *query, statement_text: "optimize prod.sales.orders full" }
        - { <<: *query, statement_text: "VACUUM prod.sales.orders DRY\n  RUN" }
        - { <<: *query, statement_text: "OPTIMIZE prod.sales.orders_v1" }
        - { <<: *query, statement_text: "OPTIMIZE dev.sales.orders" }
        - { <<: *query, statement_text: "SELECT 'OPTIMIZE prod.sales.orders'" }
    expect: { status: pass, groups: [] }

  - name: the three commands, however they are written
    check: storage/duplicate-maintenance
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
        - { <<: *operation, operation_type: VACUUM }
      query.history:
        - { <<: *query, statement_text: "/* dbt */ -- nightly\n optimize `Prod`.`sales`.`orders`; -- not a full rewrite" }
        - { <<: *query, statement_text: "VACUUM prod . sales . orders RETAIN 168 HOURS\n" }
        - { <<: *query, statement_text: "ANALYZE TABLE PROD.SALES.ORDERS COMPUTE STATISTICS" }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: warn, value: 3 }

  - name: redacted text is not read as no maintenance
    check: storage/duplicate-maintenance
    given:
      storage.predictive_optimization_operations_history:
        - { <<: *operation }
      query.history:
        - { <<: *query, statement_text: "<REDACTED>" }
    expect: { status: inconclusive, reason: not_visible }

  - name: no statements
    check: storage/duplicate-maintenance
    expect: { status: pass }
