tests:
  - name: a reader who is not listed
    check: access/unexpected-readers
    set: &payroll
      where: { table: prod.finance.payroll, user: { not: [payroll-1@example.com] } }
    given:
      access.audit:
        - &read
          event_time: 2027-03-14 10:00:00
          service_name: unityCatalog
          action_name: generateTemporaryTableCredential
          user_identity: { email: payroll-1@example.com }
          request_params: { table_full_name: prod.finance.payroll }
        - { <<: *read, user_identity: { email: analyst-1@example.com } }
    expect:
      status: fail
      groups:
        - { match: { user: analyst-1@example.com }, status: fail, value: 1 }
  - name: an outsider who was refused has read nothing
    check: access/unexpected-readers
    set: *payroll
    given:
      access.audit:
        - *read
        - { <<: *read, user_identity: { email: analyst-1@example.com }, response: { status_code: 403 } }
    expect: { status: pass }
  - name: a table that was never seen
    check: access/unexpected-readers
    set: *payroll
    expect: { status: inconclusive, reason: unknown_object }
