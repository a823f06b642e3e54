x-rows:
  - &account { workspace_id: 1, event_time: 2027-03-14 10:00:00, service_name: accounts }
  - &catalog { <<: *account, service_name: unityCatalog }
  - &workspace { <<: *account, service_name: workspace }
x-check: &events { window: 7d, expect: { at_most: 0 } }

tests:
  - name: refused OAuth requests are failed logins of the user that they name
    check: { <<: *events, metric: failed_logins, by: [user] }
    given:
      access.audit:
        - &refused
          <<: *account
          action_name: oidcTokenAuthorization
          user_identity: { email: unknown }
          request_params: { user: analyst-1@example.com }
          response: { status_code: 401 }
        - { <<: *refused, service_name: workspace, action_name: mintOAuthToken, response: { status_code: 400 } }
        - { <<: *refused, action_name: workspaceInHouseOAuthClientAuthentication }
        - { <<: *refused, response: { status_code: 503 } }
        - { <<: *refused, response: { status_code: 200 } }
    expect: { group_count: 1, groups: [{ match: { user: analyst-1@example.com }, value: 3 }] }
  - name: admin rights move by metastore ownership, workspace assignment and account ownership
    check: { <<: *events, metric: admin_changes }
    given:
      access.audit:
        - { <<: *catalog, action_name: updateMetastore, request_params: { owner: platform } }
        - { <<: *catalog, action_name: updateMetastore, request_params: { name: main } }
        - { <<: *workspace, action_name: updatePermissionAssignment, request_params: { permissions: '["ADMIN"]' } }
        - { <<: *workspace, action_name: updatePermissionAssignment, request_params: { permissions: '["USER"]' } }
        - { <<: *account, service_name: accountsManager, action_name: changeAccountOwner }
        - { <<: *account, action_name: addPrincipalToGroup, request_params: { target_group_name: admins } }
    expect: { value: 4 }
  - name: a new owner of a table, its schema or its catalog is a permission change, and a new comment is not
    check: { <<: *events, metric: permission_changes, where: { table: prod.hr.pay } }
    given:
      access.audit:
        - { <<: *catalog, action_name: updateTables, request_params: { full_name_arg: prod.hr.pay, owner: hr } }
        - { <<: *catalog, action_name: updateSchema, request_params: { full_name_arg: prod.hr, owner: hr } }
        - { <<: *catalog, action_name: updateCatalog, request_params: { name_arg: prod, owner: hr } }
        - { <<: *catalog, action_name: updateTables, request_params: { full_name_arg: prod.hr.pay, comment: Pay } }
    expect: { value: 3 }
  - name: security settings of an account or a workspace count, and other settings do not
    check: { <<: *events, metric: security_setting_changes }
    given:
      access.audit:
        - { <<: *account, action_name: setSetting, request_params: { settingTypeName: acct_ip_acl_enable } }
        - { <<: *account, action_name: deleteSetting, request_params: { settingTypeName: network_policy_binding } }
        - { <<: *workspace, action_name: workspaceConfEdit, request_params: { workspaceConfKeys: customerApprovedWSLoginExpirationTime } }
        - { <<: *workspace, action_name: setSetting, request_params: { settingTypeName: default_namespace_ws } }
    expect: { value: 3 }
