x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }
x-event: &event { workspace_id: 1, warehouse_id: w1 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: ten hours up and four at work
    check: warehouses/idle-uptime
    given:
      compute.warehouses:
        - { <<: *warehouse }
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-14 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-14 18:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-14 09:00:00, end_time: 2027-03-14 13:00:00 }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: pass, value: 6 }

  - name: up since January, with no event in the week
    check: warehouses/idle-uptime
    given:
      compute.warehouses:
        - { <<: *warehouse }
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-01-10 08:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-14 09:00:00, end_time: 2027-03-14 10:00:00 }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: fail, value: 167 }

  - name: a deleted warehouse whose stop was never recorded
    check: warehouses/idle-uptime
    given:
      compute.warehouses:
        - { <<: *warehouse, delete_time: 2027-02-01 00:00:00 }
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-01-10 08:00:00 }
    expect: { status: pass }

  - name: no warehouse ran
    check: warehouses/idle-uptime
    given:
      compute.warehouses:
        - { <<: *warehouse }
    expect: { status: pass }
