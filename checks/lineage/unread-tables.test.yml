tests:
  - name: a table's own MERGE is no reader
    check: lineage/unread-tables
    set: &two-days
      where: { days_written: { at_least: 2 } }
    given:
      information_schema.tables: &tables
        - { table_catalog: prod, table_schema: ads, table_name: scores }
      access.table_lineage:
        - &write { event_time: 2027-03-13 10:00:00, source_table_full_name: prod.ads.scores, target_table_full_name: prod.ads.scores }
        - &rewrite { <<: *write, event_time: 2027-03-14 10:00:00 }
    expect:
      status: warn
      groups:
        - { match: { table: prod.ads.scores }, status: warn, value: 1 }
  - name: a row with no target is a reader
    check: lineage/unread-tables
    set: *two-days
    given:
      information_schema.tables: *tables
      access.table_lineage: [*write, *rewrite, { event_time: 2027-03-01 10:00:00, source_table_full_name: prod.ads.scores }]
    expect: { status: pass }
  - name: two writes on one day are not regular
    check: lineage/unread-tables
    set: *two-days
    given:
      information_schema.tables: *tables
      access.table_lineage: [*write, *write]
    expect: { status: pass }
  - name: no lineage proves nothing, unless the check accepts that
    check: lineage/unread-tables
    set: { accept_incomplete: [] }
    given:
      information_schema.tables: *tables
    expect: { status: inconclusive, reason: lineage_incomplete }
