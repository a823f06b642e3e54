tests:
  - name: a job that reads twice and a dashboard are two consumers
    check: lineage/deprecated-reads
    given:
      information_schema.table_tags: &tags
        - { catalog_name: prod, schema_name: sales, table_name: old, tag_name: system.certification_status, tag_value: deprecated }
      access.table_lineage:
        - &read { event_time: 2027-03-14 10:00:00, source_table_full_name: prod.sales.old, entity_type: JOB, entity_id: 7 }
        - { <<: *read, target_table_full_name: prod.sales.report }
        - { <<: *read, entity_type: DASHBOARD_V3 }
    expect:
      status: warn
      groups:
        - { match: { table: prod.sales.old }, status: warn, value: 2 }
  - name: a named table needs no tag
    check: lineage/deprecated-reads
    set: { where: { table: prod.sales.old } }
    given:
      access.table_lineage: [*read]
    expect: { status: warn }
  - name: the table's own MERGE, and a read of another table
    check: lineage/deprecated-reads
    given:
      information_schema.table_tags: *tags
      access.table_lineage:
        - { <<: *read, target_table_full_name: prod.sales.old }
        - { <<: *read, source_table_full_name: prod.sales.new }
    expect: { status: pass }
  - name: no lineage proves nothing, unless the check accepts that
    check: lineage/deprecated-reads
    set: { accept_incomplete: [] }
    given:
      information_schema.table_tags: *tags
    expect: { status: inconclusive, reason: lineage_incomplete }
