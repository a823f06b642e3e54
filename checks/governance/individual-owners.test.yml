tests:
  - name: one table of two is a person's
    check: governance/individual-owners
    given:
      information_schema.tables:
        - &owned { table_catalog: prod, table_schema: hr, table_name: pay, table_owner: analyst-1@example.com }
        - &shared { <<: *owned, table_name: people, table_owner: payroll }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod, schema: hr }, status: warn, value: 1 }
  - name: Databricks' own tables are no finding
    check: governance/individual-owners
    given:
      information_schema.tables:
        - *shared
        - { <<: *owned, table_catalog: __databricks_internal }
        - { <<: *owned, table_schema: information_schema }
    expect: { status: pass }
  - name: a caller who sees no tables
    check: governance/individual-owners
    evidence: { information_schema.tables: empty }
    expect: { status: inconclusive, reason: not_visible }
