tests:
  # The event is at 1804982400000 in epoch milliseconds, and a day is 86400000.
  - name: no expiry in its three spellings, and 91 days
    check: access/long-lived-tokens
    given:
      access.audit:
        - &token
          workspace_id: 1
          event_time: 2027-03-14 00:00:00
          service_name: accounts
          action_name: generateDbToken
          user_identity: { email: engineer-1@example.com }
        - { <<: *token, request_params: { tokenExpirationTime: "-1" } }
        - { <<: *token, request_params: { tokenExpirationTime: "0" } }
        - { <<: *token, request_params: { tokenExpirationTime: "1812844800000" } }
    expect:
      status: fail
      groups:
        - { match: { user: engineer-1@example.com }, status: fail, value: 4 }
  - name: 90 days, counted from a second after the request
    check: access/long-lived-tokens
    given:
      access.audit:
        - { <<: *token, request_params: { tokenExpirationTime: "1812758401000" } }
    expect: { status: pass }
  - name: no events
    check: access/long-lived-tokens
    expect: { status: pass }
