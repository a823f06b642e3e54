tests:
  - name: a blank comment is none, and a federated table is not counted
    check: governance/table-comments
    given:
      information_schema.tables:
        - &described { table_catalog: prod, table_schema: hr, table_name: pay, comment: Monthly pay. }
        - { <<: *described, table_name: people, comment: " " }
        - { <<: *described, table_name: remote, table_type: FOREIGN, comment: null }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod }, status: warn, value: 50 }
  - name: every table has one
    check: governance/table-comments
    given:
      information_schema.tables: [*described]
    expect: { status: pass }
  - name: a caller who sees no tables
    check: governance/table-comments
    evidence: { information_schema.tables: empty }
    expect: { status: inconclusive, reason: not_visible }
