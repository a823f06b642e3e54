x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: quick runs and waiting do not count
    check: warehouses/expensive-queries
    given:
      query.history:
        - { <<: *query, statement_text: SELECT a FROM t, execution_duration_ms: 60000, total_duration_ms: 18000000 }
    expect: { status: pass, groups: [] }

  - name: runs of two and three hours that differ in a literal
    check: warehouses/expensive-queries
    given:
      query.history:
        - { <<: *query, statement_text: SELECT a FROM t WHERE b = 1, execution_duration_ms: 7200000 }
        - { <<: *query, statement_text: SELECT a FROM t WHERE b = 22, execution_duration_ms: 10800000 }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { statement: "SELECT a FROM t WHERE b = ?" }, status: warn, value: 18000 }

  - name: redacted statements are not taken for one statement
    check: warehouses/expensive-queries
    given:
      query.history:
        - { <<: *query, statement_text: <REDACTED>, execution_duration_ms: 10800000 }
        - { <<: *query, statement_text: <REDACTED>, execution_duration_ms: 10800000 }
    expect: { status: inconclusive, reason: not_visible }

  - name: no statements
    check: warehouses/expensive-queries
    expect: { status: pass }
