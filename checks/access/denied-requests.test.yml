tests:
  - name: 401 and 403 are refusals; a 404 and a failed login are not counted
    check: access/denied-requests
    set: { expect: { at_most: 1 } }
    given:
      access.audit:
        - &denied
          event_time: 2027-03-15 09:00:00
          service_name: unityCatalog
          action_name: getTable
          user_identity: { email: analyst-1@example.com }
          response: { status_code: 403 }
        - { <<: *denied, response: { status_code: 401 } }
        - { <<: *denied, response: { status_code: 404 } }
        - { <<: *denied, service_name: accounts, action_name: tokenLogin }
    expect:
      status: fail
      groups:
        - { match: { user: analyst-1@example.com }, status: fail, value: 2 }
  - name: an odd refusal
    check: access/denied-requests
    given:
      access.audit: [*denied]
    expect: { status: pass }
  - name: no events
    check: access/denied-requests
    expect: { status: pass }
