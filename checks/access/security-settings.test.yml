tests:
  - name: a security setting among others in one edit, and a deleted IP list
    check: access/security-settings
    given:
      access.audit:
        - &edit
          workspace_id: 1
          event_time: 2027-03-14 10:00:00
          service_name: workspace
          action_name: workspaceConfEdit
          request_params: { workspaceConfKeys: "productName,enableVerboseAuditLogs" }
        - { <<: *edit, service_name: accounts, action_name: deleteIpAccessList, request_params: {} }
    expect:
      status: fail
      groups:
        - { match: { action: workspaceConfEdit }, status: fail, value: 1 }
        - { match: { action: deleteIpAccessList }, status: fail, value: 1 }
  - name: a new logo
    check: access/security-settings
    given:
      access.audit:
        - { <<: *edit, request_params: { workspaceConfKeys: loginLogo } }
    expect: { status: pass }
  - name: no events
    check: access/security-settings
    expect: { status: pass }
