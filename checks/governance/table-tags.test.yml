tests:
  - name: a table with two tags counts once
    check: governance/table-tags
    given: &estate
      information_schema.tables:
        - &pay { table_catalog: prod, table_schema: hr, table_name: pay }
        - { <<: *pay, table_name: people }
      information_schema.table_tags: &tags
        - { catalog_name: prod, schema_name: hr, table_name: pay, tag_name: domain, tag_value: finance }
        - { catalog_name: prod, schema_name: hr, table_name: pay, tag_name: pii }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod }, status: warn, value: 50 }
  - name: one required tag is missing
    check: governance/table-tags
    set: { with: { tags: [domain, steward] } }
    given: *estate
    expect:
      status: warn
      groups:
        - { match: { catalog: prod }, status: warn, value: 100 }
  - name: a tag needs no value
    check: governance/table-tags
    set: { with: { tags: [domain, pii] } }
    given:
      information_schema.tables: [*pay]
      information_schema.table_tags: *tags
    expect: { status: pass }
  - name: a caller who sees no tables
    check: governance/table-tags
    evidence: { information_schema.tables: empty }
    expect: { status: inconclusive, reason: not_visible }
