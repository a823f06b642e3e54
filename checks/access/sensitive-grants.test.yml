tests:
  - name: a grant on the schema of a table with a tagged column
    check: access/sensitive-grants
    given:
      information_schema.column_tags:
        - { catalog_name: prod, schema_name: hr, table_name: people, column_name: email, tag_name: class.email_address }
      access.audit:
        - &grant
          event_time: 2027-03-14 10:00:00
          service_name: unityCatalog
          action_name: updatePermissions
          request_params: { securable_type: schema, securable_full_name: prod.hr }
        - { <<: *grant, request_params: { securable_type: schema, securable_full_name: prod.sales } }
    expect:
      status: fail
      groups:
        - { match: { table: prod.hr }, status: fail, value: 1 }
  - name: a refused grant, and a grant on a table that is tagged as not sensitive
    check: access/sensitive-grants
    given:
      information_schema.table_tags:
        - { catalog_name: prod, schema_name: hr, table_name: people, tag_name: sensitivity, tag_value: Restricted }
        - { catalog_name: prod, schema_name: hr, table_name: offices, tag_name: pii, tag_value: "false" }
      access.audit:
        - { <<: *grant, response: { status_code: 403 } }
        - { <<: *grant, request_params: { securable_type: table, securable_full_name: prod.hr.offices } }
    expect: { status: pass }
  - name: a named table needs no tag
    check: access/sensitive-grants
    set: { where: { table: prod.hr.people } }
    given:
      access.audit: [*grant]
    expect: { status: fail }
  - name: naming a workspace does not make its tables sensitive
    check: access/sensitive-grants
    set: { where: { workspace_id: 1 } }
    given:
      access.audit: [{ <<: *grant, workspace_id: 1 }]
    expect: { status: pass }
  - name: no events
    check: access/sensitive-grants
    expect: { status: pass }
