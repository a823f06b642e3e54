x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: answers from the result cache do not count
    check: warehouses/frequent-queries
    set: { expect: { at_most: 1 } }
    given:
      query.history:
        - { <<: *query, statement_text: SELECT a FROM t }
        - { <<: *query, statement_text: SELECT a FROM t, from_result_cache: true }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { statement: SELECT a FROM t }, status: pass, value: 1 }

  - name: computed twice
    check: warehouses/frequent-queries
    set: { expect: { at_most: 1 } }
    given:
      query.history:
        - { <<: *query, statement_text: SELECT a FROM t }
        - { <<: *query, statement_text: SELECT a FROM t, from_result_cache: false }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { statement: SELECT a FROM t }, status: warn, value: 2 }

  - name: no statements
    check: warehouses/frequent-queries
    expect: { status: inconclusive, reason: no_matching_rows }
