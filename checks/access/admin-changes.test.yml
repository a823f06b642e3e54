tests:
  - name: a role, and a place in the admins group
    check: access/admin-changes
    given:
      access.audit:
        - &promotion
          workspace_id: 0
          event_time: 2027-03-14 10:00:00
          service_name: accounts
          action_name: setAccountAdmin
          request_params: { targetUserName: engineer-1@example.com }
        - <<: *promotion
          workspace_id: 1
          action_name: addPrincipalToGroup
          request_params: { targetUserName: engineer-2@example.com, targetGroupName: admins }
    expect:
      status: fail
      groups:
        - { match: { workspace_id: 0, action: setAccountAdmin, target_user: engineer-1@example.com }, status: fail, value: 1 }
        - { match: { workspace_id: 1, action: addPrincipalToGroup, target_user: engineer-2@example.com }, status: fail, value: 1 }
  - name: another group, and a refused attempt
    check: access/admin-changes
    given:
      access.audit:
        - { <<: *promotion, action_name: addPrincipalToGroup, request_params: { targetGroupName: analysts } }
        - { <<: *promotion, response: { status_code: 403 } }
    expect: { status: pass }
  - name: no events
    check: access/admin-changes
    expect: { status: pass }
