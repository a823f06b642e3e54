tests:
  - name: two privileges of one person
    check: governance/personal-grants
    given:
      information_schema.table_privileges:
        - &grant { grantee: analyst-1@example.com, privilege_type: SELECT, table_catalog: prod, table_schema: hr, table_name: pay }
        - { <<: *grant, privilege_type: MODIFY }
    expect:
      status: warn
      groups:
        - { match: { catalog: prod }, status: warn, value: 2 }
  - name: a group and a service principal
    check: governance/personal-grants
    given:
      information_schema.table_privileges:
        - { <<: *grant, grantee: analysts }
        - { <<: *grant, grantee: 00000000-0000-4000-8000-000000000001 }
    expect: { status: pass }
  - name: a caller who sees no grants
    check: governance/personal-grants
    evidence: { information_schema.table_privileges: empty }
    expect: { status: inconclusive, reason: not_visible }
