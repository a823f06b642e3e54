tests:
  - name: a grant on a schema counts once, however many tables inherit it
    check: governance/broad-grants
    given:
      information_schema.schema_privileges:
        - { grantee: account users, privilege_type: SELECT, catalog_name: prod, schema_name: hr, inherited_from: NONE }
      information_schema.table_privileges:
        - &inherited
          { grantee: account users, privilege_type: SELECT, table_catalog: prod, table_schema: hr, table_name: pay, inherited_from: SCHEMA }
        - { <<: *inherited, table_name: people }
    expect:
      status: fail
      groups:
        - { match: { table: prod.hr, privilege: SELECT }, status: fail, value: 1 }
  - name: a group's grant, browsing, and what Databricks itself opens to all
    check: governance/broad-grants
    given:
      information_schema.catalog_privileges:
        - { grantee: account users, privilege_type: BROWSE, catalog_name: prod }
        - { grantee: account users, privilege_type: SELECT, catalog_name: samples }
      information_schema.table_privileges:
        - { <<: *inherited, grantee: payroll }
        - { <<: *inherited, table_schema: information_schema }
    expect: { status: pass }
  - name: a caller who sees no grants
    check: governance/broad-grants
    evidence: { information_schema.table_privileges: empty }
    expect: { status: inconclusive, reason: not_visible }
  - name: an external location, a credential, a connection and a function
    check: governance/broad-grants
    given:
      information_schema.external_location_privileges:
        - { grantee: account users, privilege_type: READ_FILES, external_location_name: landing }
        - { grantee: account users, privilege_type: BROWSE, external_location_name: archive }
      information_schema.credential_privileges:
        - { grantee: account users, privilege_type: WRITE_FILES, credential_name: lake }
      information_schema.connection_privileges:
        - { grantee: account users, privilege_type: ALL_PRIVILEGES, connection_name: crm }
      information_schema.routine_privileges:
        - &function
          { grantee: account users, privilege_type: MANAGE, specific_catalog: prod, specific_schema: hr, specific_name: mask_pay }
        - { <<: *function, privilege_type: EXECUTE }
        - { <<: *function, specific_catalog: system }
    expect:
      status: fail
      group_count: 4
      groups:
        - { match: { table: external location landing, privilege: READ_FILES }, status: fail, value: 1 }
        - { match: { table: credential lake }, status: fail, value: 1 }
        - { match: { table: connection crm }, status: fail, value: 1 }
        - { match: { table: prod.hr.mask_pay, privilege: MANAGE }, status: fail, value: 1 }
