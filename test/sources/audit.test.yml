x-rows:
  - &event { workspace_id: 0, event_time: 2027-03-14 10:00:00, service_name: unityCatalog }
  - &read
    <<: *event
    action_name: generateTemporaryTableCredential
    request_params: { table_full_name: prod.hr.pay, operation: READ, workspace_id: 7 }
  - &lookup { <<: *event, action_name: getTable, request_params: { full_name_arg: prod.hr.pay } }
  - &grant
    <<: *event
    action_name: updatePermissions
    request_params: { securable_type: table, securable_full_name: prod.hr.pay }
x-checks:
  - &reads { metric: table_reads, window: 7d, expect: { at_most: 0 } }
  - &changes { <<: *reads, metric: permission_changes, where: { table: prod.hr.pay } }

tests:
  - name: a Unity Catalog event belongs to the workspace in its parameters
    check: { <<: *reads, metric: audit_events, by: [workspace_id] }
    given:
      access.audit: [*read, { <<: *event, workspace_id: 7, service_name: jobs }, *lookup]
    expect:
      group_count: 2
      groups:
        - { match: { workspace_id: 7 }, value: 2 }
        - { match: { workspace_id: 0 }, value: 1 }

  - name: a credential is a read, in any letter case; a look-up and a refusal are not
    check: { <<: *reads, where: { table: Prod.HR.Pay } }
    given:
      access.audit:
        - *read
        - { <<: *read, request_params: { table_full_name: PROD.hr.pay, operation: READ_WRITE } }
        - { <<: *read, response: { status_code: 403 } }
        - { <<: *read, request_params: { table_full_name: prod.hr.pay_grades } }
        - *lookup
    expect: { status: fail, value: 2 }

  - name: grants on a table's schema and catalog count, and those on a like-named share do not
    check: *changes
    given:
      access.audit:
        - *grant
        - { <<: *grant, request_params: { securable_type: SCHEMA, securable_full_name: prod.hr } }
        - { <<: *grant, request_params: { securable_type: catalog, securable_full_name: prod } }
        - { <<: *grant, request_params: { securable_type: share, securable_full_name: prod } }
        - { <<: *grant, request_params: { securable_type: schema, securable_full_name: prod.h } }
        - { <<: *grant, response: { status_code: 403 } }
        - { <<: *grant, response: { status_code: 400 } }
    expect: { status: fail, value: 3 }

  - name: no grant on a listed table is none recorded
    check: *changes
    given:
      information_schema.tables: [{ table_catalog: prod, table_schema: hr, table_name: pay }]
    expect: { status: pass, value: 0, reading: none_recorded }

  - name: a look-up that found nothing does not make a table known
    check: *changes
    given:
      access.audit: [{ <<: *lookup, response: { status_code: 404 } }]
    expect: { status: inconclusive, reason: unknown_object }

  - name: a grant on a schema does not vouch for a misspelt table in it
    check: { <<: *changes, expect: { at_most: 5 } }
    given:
      access.audit: [{ <<: *grant, request_params: { securable_type: schema, securable_full_name: prod.hr } }]
    expect: { status: inconclusive, reason: unknown_object }

  - name: a zero about a workspace that is gone says nothing
    check: { <<: *reads, where: { workspace_id: 8 } }
    given:
      access.workspaces_latest: [{ workspace_id: 7 }]
      access.audit: [*read]
    expect: { status: inconclusive, reason: unknown_object }

  # Sunday 23:30 UTC is Monday 00:30 in Berlin in winter; on 28 March the clocks there go forward.
  - name: hour and weekday follow the project's time zone
    check: { <<: *reads, window: 30d, by: [weekday, hour] }
    timezone: Europe/Berlin
    as_of: 2027-04-01T00:00:00Z
    given:
      access.audit:
        - { <<: *read, event_time: 2027-03-14 23:30:00 }
        - { <<: *read, event_time: 2027-03-28 23:30:00 }
    expect:
      group_count: 2
      groups:
        - { match: { weekday: Mon, hour: 0 }, value: 1 }
        - { match: { weekday: Mon, hour: 1 }, value: 1 }
