x-rows:
  - &event { workspace_id: 0, event_time: 2027-03-14 10:05:00, service_name: unityCatalog }
  - &credential
    <<: *event
    action_name: generateTemporaryTableCredential
    user_identity: { email: analyst-1@example.com }
    request_params: { table_full_name: prod.hr.pay }
  - &lineage { workspace_id: 1, event_time: 2027-03-14 10:06:00, source_table_full_name: prod.hr.pay, created_by: Analyst-1@example.com }
  - &shared-read
    <<: *event
    action_name: deltaSharingQueriedTable
    request_params: { recipient_name: partner }
    response: { status_code: 200, result: '{"tableName":"pay"}' }
  - &table { table_catalog: prod, table_schema: hr, table_name: pay, table_type: MANAGED }
x-check: &reads { metric: table_reads, where: { table: prod.hr.pay }, window: 7d, expect: { at_most: 0 } }

tests:
  - name: lineage adds a read only in an hour without the user's credential, and once for its repeated rows
    check: { <<: *reads, by: [recorded_by] }
    given:
      access.audit: [*credential]
      access.table_lineage:
        - *lineage
        - &later { <<: *lineage, event_time: 2027-03-14 12:00:00 }
        - *later
        - { <<: *lineage, created_by: analyst-2@example.com }
        - { <<: *lineage, source_table_full_name: null, target_table_full_name: prod.hr.pay }
    expect:
      groups:
        - { match: { recorded_by: audit }, value: 1 }
        - { match: { recorded_by: lineage }, value: 2 }
  - name: a credential just before the window still covers its lineage
    check: { <<: *reads, window: { from: 2027-03-14 10:06:00, to: 2027-03-14 11:00:00 } }
    given:
      access.audit: [*credential]
      access.table_lineage: [*lineage]
    expect: { status: pass, value: 0 }
  - name: the audit log suffices where lineage is unreadable
    check: *reads
    given: { access.audit: [*credential] }
    evidence: { access.table_lineage: unavailable }
    expect: { status: fail, value: 1 }
  - name: a recipient's read counts, however much of the table's name the event has
    check: { <<: *reads, by: [user] }
    given:
      access.audit:
        - *shared-read
        - { <<: *shared-read, request_params: { recipient_name: partner, schema: hr, name: pay }, response: null }
        - { <<: *shared-read, request_params: { recipient_name: partner, schema: sales, name: pay }, response: null }
        - { <<: *shared-read, response: { result: '{"tableName":"orders"}' } }
        - { <<: *credential, request_params: { table_full_name: prod.hr.pay, recipient_name: partner } }
    expect: { group_count: 1, groups: [{ match: { user: partner }, value: 3 }] }
  - name: a table with no read passes while other tables have reads
    check: *reads
    given:
      access.audit: &other-reads [{ <<: *credential, request_params: { table_full_name: prod.hr.other } }]
      information_schema.tables: [*table]
    expect: { status: pass, value: 0 }
  - name: a view with no read is inconclusive
    check: *reads
    given:
      access.audit: *other-reads
      information_schema.tables: [{ <<: *table, table_type: VIEW }]
    expect: { status: inconclusive, reason: lineage_incomplete }
  - name: a federated table with no read is inconclusive
    check: *reads
    given:
      access.audit: *other-reads
      information_schema.tables: [{ <<: *table, table_type: FOREIGN }]
    expect: { status: inconclusive, reason: lineage_incomplete }
  - name: a log with look-ups and no reads is inconclusive
    check: *reads
    given:
      access.audit: [{ <<: *event, action_name: getTable, request_params: { full_name_arg: prod.hr.pay } }]
    expect: { status: inconclusive, reason: not_visible }
