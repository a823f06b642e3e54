tests:
  - name: six reads against a usual one
    check: access/read-volume
    set: { ignore_below: 1 }
    given:
      access.audit:
        - &today
          event_time: 2027-03-15 09:00:00
          service_name: unityCatalog
          action_name: generateTemporaryTableCredential
          user_identity: { email: analyst-1@example.com }
        - *today
        - *today
        - *today
        - *today
        - *today
        - &week-1 { <<: *today, event_time: 2027-03-08 09:00:00 }
        - &week-2 { <<: *today, event_time: 2027-03-01 09:00:00 }
        - &week-3 { <<: *today, event_time: 2027-02-22 09:00:00 }
        - &week-4 { <<: *today, event_time: 2027-02-15 09:00:00 }
    expect:
      status: warn
      groups:
        - { match: { user: analyst-1@example.com }, status: warn, value: 500 }
  - name: twice the usual
    check: access/read-volume
    set: { ignore_below: 1 }
    given:
      access.audit: [*today, *today, *week-1, *week-2, *week-3, *week-4]
    expect:
      status: pass
      groups:
        - { match: { user: analyst-1@example.com }, status: pass, value: 100 }
  - name: a newcomer's few reads are not evaluated
    check: access/read-volume
    given:
      access.audit: [*today, *today]
    expect: { status: pass }
  - name: no read is recorded for any table
    check: access/read-volume
    expect: { status: inconclusive, reason: not_visible }
