as_of: 2027-03-15T00:00:00Z
tests:
  - name: an event every day
    check: access/audit-events-arriving
    set: { window: 3d }
    given:
      access.audit:
        - { event_time: 2027-03-12 10:00:00 }
        - { event_time: 2027-03-13 10:00:00 }
        - { event_time: 2027-03-14 10:00:00 }
    expect: { status: pass }
  - name: a day with none is still a group
    check: access/audit-events-arriving
    set: { window: 3d }
    given:
      access.audit:
        - { event_time: 2027-03-12 10:00:00 }
        - { event_time: 2027-03-14 10:00:00 }
    expect:
      status: fail
      groups:
        - { match: { day: 2027-03-13 }, status: fail, value: 0 }
  - name: no events
    check: access/audit-events-arriving
    expect: { status: inconclusive, reason: no_matching_rows }
