x-rows:
  - &job { workspace_id: 1, event_time: 2027-03-14 10:00:00, source_table_full_name: prod.hr.pay, entity_type: JOB, entity_id: 7 }
  - &client { <<: *job, entity_type: null, entity_id: null, created_by: analyst-1@example.com }
x-check: &consumers { metric: table_consumers, where: { table: prod.hr.pay }, window: 7d, expect: { at_most: 0 } }

tests:
  - name: a consumer counts once, and ids are per workspace
    check: *consumers
    given:
      access.table_lineage:
        - { <<: *job, target_table_full_name: prod.hr.a }
        - { <<: *job, target_table_full_name: prod.hr.b, event_time: 2027-03-13 10:00:00 }
        - { <<: *job, workspace_id: 2 }
        - { <<: *job, entity_id: 8, source_table_full_name: null, target_table_full_name: prod.hr.pay }
    expect: { status: fail, value: 2 }

  - name: readers with no entity are told apart by user, in a group of their own
    check: { <<: *consumers, by: [entity_type] }
    given:
      access.table_lineage: [*job, *client, *client, { <<: *client, created_by: analyst-2@example.com }]
    expect:
      groups:
        - { match: { entity_type: JOB }, value: 1 }
        - { match: { entity_type: null }, value: 2 }

  - name: no lineage for a known table carries no verdict
    check: *consumers
    given:
      information_schema.tables: [{ table_catalog: prod, table_schema: hr, table_name: pay }]
      access.table_lineage: [{ <<: *job, source_table_full_name: prod.hr.people }]
    expect: { status: inconclusive, reason: lineage_incomplete }

  - name: accepting incomplete lineage does not let a misspelt table pass
    check: { <<: *consumers, where: { table: prod.hr.pya }, accept_incomplete: [lineage_incomplete] }
    given:
      access.table_lineage: [*job]
    expect: { status: inconclusive, reason: unknown_object }
