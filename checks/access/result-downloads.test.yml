tests:
  - name: from the SQL editor and from a notebook
    check: access/result-downloads
    set: { expect: { at_most: 1 } }
    given:
      access.audit:
        - &download
          event_time: 2027-03-15 09:00:00
          service_name: databrickssql
          action_name: downloadQueryResult
          user_identity: { email: analyst-1@example.com }
          request_params: { fileType: csv }
        - { <<: *download, service_name: notebook, action_name: downloadLargeResults }
    expect:
      status: warn
      groups:
        - { match: { user: analyst-1@example.com }, status: warn, value: 2 }
  - name: showing a result in the editor is no download
    check: access/result-downloads
    set: { expect: { at_most: 0 } }
    given:
      access.audit:
        - { <<: *download, request_params: { fileType: arrows } }
    expect: { status: pass }
  - name: no events
    check: access/result-downloads
    expect: { status: pass }
