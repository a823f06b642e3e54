tests:
  - name: each way of logging in counts, under the name that was tried
    check: access/failed-logins
    set: { expect: { at_most: 2 } }
    given:
      access.audit:
        - &failure
          event_time: 2027-03-15 09:00:00
          service_name: accounts
          action_name: login
          request_params: { user: analyst-1@example.com }
          response: { status_code: 401 }
        - { <<: *failure, action_name: samlLogin, user_identity: { email: Analyst-1@example.com } }
        - { <<: *failure, action_name: workspaceInHouseOAuthClientAuthentication }
        - { <<: *failure, response: { status_code: 200 } }
    expect:
      status: fail
      groups:
        - { match: { user: analyst-1@example.com }, status: fail, value: 3 }
  - name: a mistyped password
    check: access/failed-logins
    given:
      access.audit: [*failure]
    expect: { status: pass }
  - name: no events
    check: access/failed-logins
    expect: { status: pass }
