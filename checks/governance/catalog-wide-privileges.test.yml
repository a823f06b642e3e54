tests:
  - name: a group holds a catalog
    check: governance/catalog-wide-privileges
    given:
      information_schema.catalog_privileges:
        - { grantee: analysts, privilege_type: ALL_PRIVILEGES, catalog_name: prod }
      information_schema.table_privileges:
        - &inherited
          { grantee: analysts, privilege_type: ALL_PRIVILEGES, table_catalog: prod, table_schema: hr, table_name: pay, inherited_from: CATALOG }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod, grantee: analysts }, status: warn, value: 1 }
  - name: a group holds a schema, and a service principal deploys the catalog
    check: governance/catalog-wide-privileges
    given:
      information_schema.table_privileges:
        - { <<: *inherited, inherited_from: SCHEMA }
        - { <<: *inherited, grantee: 00000000-0000-4000-8000-000000000001 }
    expect: { status: pass }
  - name: a caller who sees no grants
    check: governance/catalog-wide-privileges
    evidence: { information_schema.table_privileges: empty }
    expect: { status: inconclusive, reason: not_visible }
