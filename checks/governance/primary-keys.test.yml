tests:
  - name: a foreign key is no primary key
    check: governance/primary-keys
    given:
      information_schema.tables:
        - &pay { table_catalog: prod, table_schema: hr, table_name: pay, table_type: MANAGED }
      information_schema.table_constraints:
        - &foreign { table_catalog: prod, table_schema: hr, table_name: pay, constraint_type: FOREIGN KEY }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod }, status: warn, value: 100 }
  - name: a view can have none
    check: governance/primary-keys
    given:
      information_schema.tables: [*pay, { <<: *pay, table_name: totals, table_type: VIEW }]
      information_schema.table_constraints: [*foreign, { <<: *foreign, constraint_type: PRIMARY KEY }]
    expect:
      status: pass
      groups:
        - { match: { catalog: prod }, status: pass, value: 0 }
  - name: a caller who sees no tables
    check: governance/primary-keys
    evidence: { information_schema.tables: empty }
    expect: { status: inconclusive, reason: not_visible }
