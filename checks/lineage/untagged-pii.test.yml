tests:
  - name: a repeated flow is one column
    check: lineage/untagged-pii
    given:
      information_schema.tables: &tables
        - { table_catalog: prod, table_schema: ads, table_name: audiences }
      information_schema.column_tags:
        - &email { catalog_name: prod, schema_name: sales, table_name: customers, column_name: Email, tag_name: PII }
      access.column_lineage:
        - &flow
          event_time: 2027-03-14 10:00:00
          source_table_full_name: prod.sales.customers
          source_column_name: email
          target_table_full_name: prod.ads.audiences
          target_column_name: contact
        - *flow
    expect:
      status: warn
      groups:
        - { match: { table: prod.ads.audiences, column: contact }, status: warn, value: 1 }
  - name: targets that are tagged, cleared or dropped
    check: lineage/untagged-pii
    set: { accept_incomplete: [] }
    given:
      information_schema.tables: *tables
      information_schema.column_tags:
        - *email
        - { <<: *email, schema_name: ads, table_name: audiences, column_name: contact }
        - { <<: *email, schema_name: ads, table_name: audiences, column_name: reach, tag_value: none }
      access.column_lineage:
        - *flow
        - { <<: *flow, target_column_name: reach }
        - { <<: *flow, target_table_full_name: prod.ads.staging }
    expect: { status: pass }
  - name: no lineage proves nothing, unless the check accepts that
    check: lineage/untagged-pii
    set: { accept_incomplete: [] }
    given:
      information_schema.tables: *tables
      information_schema.column_tags: [*email]
    expect: { status: inconclusive, reason: lineage_incomplete }
