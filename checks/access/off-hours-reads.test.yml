tests:
  - name: the night runs from 00:00 up to 05:00, and service principals may work in it
    check: access/off-hours-reads
    set: { expect: { at_most: 1 } }
    given:
      access.audit:
        - &read
          event_time: 2027-03-14 00:00:00
          service_name: unityCatalog
          action_name: generateTemporaryTableCredential
          user_identity: { email: analyst-1@example.com }
        - { <<: *read, event_time: 2027-03-14 04:59:59 }
        - { <<: *read, event_time: 2027-03-14 05:00:00 }
        - { <<: *read, event_time: 2027-03-14 23:59:59 }
    expect:
      status: warn
      groups:
        - { match: { user: analyst-1@example.com }, status: warn, value: 2 }
  - name: a service principal at night, and a person by day
    check: access/off-hours-reads
    set: { expect: { at_most: 0 } }
    given:
      access.audit:
        - { <<: *read, user_identity: { email: 00000000-0000-4000-8000-000000000001 } }
        - { <<: *read, event_time: 2027-03-14 10:00:00 }
    expect: { status: pass }
  - name: no read is recorded for any table
    check: access/off-hours-reads
    expect: { status: inconclusive, reason: not_visible }
