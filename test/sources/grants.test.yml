x-row: &all { grantee: analysts, privilege_type: ALL_PRIVILEGES, catalog_name: prod }
x-check: &grants { metric: grant_count, expect: { at_most: 0 } }

tests:
  - name: a filter may spell a privilege as GRANT does
    check: { <<: *grants, where: { privilege: all privileges } }
    given:
      information_schema.catalog_privileges: [*all]
    expect: { status: fail, value: 1 }

  - name: a table has its own grants and those of its schema and catalog, each once
    check: { <<: *grants, where: { table: prod.hr.pay } }
    given:
      information_schema.catalog_privileges: [*all, { <<: *all, catalog_name: dev }]
      information_schema.schema_privileges:
        - { <<: *all, schema_name: hr, inherited_from: CATALOG }
        - { <<: *all, schema_name: hr, privilege_type: MODIFY, inherited_from: NONE }
      information_schema.table_privileges:
        - &own { grantee: analysts, privilege_type: SELECT, table_catalog: prod, table_schema: hr, table_name: pay }
        - { <<: *own, privilege_type: MODIFY, inherited_from: SCHEMA }
        - { <<: *own, privilege_type: ALL_PRIVILEGES, inherited_from: CATALOG }
        - { <<: *own, table_name: people }
    expect: { status: fail, value: 3 }
