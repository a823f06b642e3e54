tests:
  - name: drops that went through count, and others do not
    check: access/delete-bursts
    set: { expect: { at_most: 1 } }
    given:
      access.audit:
        - &drop
          event_time: 2027-03-15 09:00:00
          service_name: unityCatalog
          action_name: deleteTable
          user_identity: { email: engineer-1@example.com }
        - { <<: *drop, action_name: deleteSchema }
        - { <<: *drop, response: { status_code: 404 } }
    expect:
      status: fail
      groups:
        - { match: { user: engineer-1@example.com }, status: fail, value: 2 }
  - name: a service principal clears its staging tables
    check: access/delete-bursts
    set: { expect: { at_most: 0 } }
    given:
      access.audit:
        - { <<: *drop, user_identity: { email: 00000000-0000-4000-8000-000000000001 } }
    expect: { status: pass }
  - name: no events
    check: access/delete-bursts
    expect: { status: pass }
