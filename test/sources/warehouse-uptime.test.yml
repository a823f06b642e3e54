x-event: &event { workspace_id: 1, warehouse_id: w1 }
x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: uptime runs from RUNNING to STOPPING, through scaling and events of unknown kinds
    check: { metric: warehouse_uptime, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: STARTING, event_time: 2027-03-10 07:30:00 }
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 08:00:00 }
        - { <<: *event, event_type: SCALED_UP, event_time: 2027-03-10 09:00:00 }
        - { <<: *event, event_type: PATCHED, event_time: 2027-03-10 09:30:00 }
        - { <<: *event, event_type: SCALED_DOWN, event_time: 2027-03-10 10:00:00 }
        - { <<: *event, event_type: STOPPING, event_time: 2027-03-10 11:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 11:30:00 }
    expect: { status: pass, value: 3 }

  - name: uptime is cut at both edges of the window
    check: { metric: warehouse_uptime, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-01 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 02:00:00 }
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 23:30:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-11 05:00:00 }
    expect: { value: 2.5 }

  - name: the last event before the window gives its state
    check: { metric: warehouse_uptime, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-01 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-02 08:00:00 }
        - { <<: *event, event_type: STARTING, event_time: 2027-03-10 06:00:00 }
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 06:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 07:00:00 }
    expect: { value: 1 }

  - name: statements that overlap or lie inside another are merged into 5 busy hours of 10
    check: { metric: warehouse_idle_share, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 18:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-10 09:00:00, end_time: 2027-03-10 12:00:00 }
        - { <<: *query, start_time: 2027-03-10 09:00:00, end_time: 2027-03-10 09:10:00 }
        - { <<: *query, start_time: 2027-03-10 10:00:00, end_time: 2027-03-10 10:30:00 }
        - { <<: *query, start_time: 2027-03-10 11:00:00, end_time: 2027-03-10 13:00:00 }
        - { <<: *query, start_time: 2027-03-10 15:00:00, end_time: 2027-03-10 16:00:00 }
    expect: { value: 50 }

  - name: statements across the edges cover 4 and 2 hours of 24
    check: { metric: warehouse_idle_share, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-01 08:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-09 20:00:00, end_time: 2027-03-10 04:00:00 }
        - { <<: *query, start_time: 2027-03-10 22:00:00, end_time: 2027-03-11 03:00:00 }
    expect: { value: 75 }

  - name: waiting for the warehouse to start covers no uptime
    check: { metric: warehouse_idle_share, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: STARTING, event_time: 2027-03-10 07:00:00 }
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 12:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-10 07:00:00, end_time: 2027-03-10 09:00:00 }
    expect: { value: 75 }

  - name: ids are per workspace
    check: { metric: warehouse_idle_share, by: [workspace_id], window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-01 08:00:00 }
        - { <<: *event, workspace_id: 2, event_type: RUNNING, event_time: 2027-03-01 08:00:00 }
      query.history:
        - { <<: *query, start_time: 2027-03-10 00:00:00, end_time: 2027-03-10 12:00:00 }
    expect:
      status: pass
      group_count: 2
      groups:
        - { match: { workspace_id: 1 }, status: pass, value: 50 }
        - { match: { workspace_id: 2 }, status: pass, value: 100 }

  - name: a warehouse whose record opens with a stop was up for an unknown time
    check: { metric: warehouse_idle_share, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      compute.warehouse_events:
        - { <<: *event, event_type: STOPPING, event_time: 2027-03-10 06:00:00 }
        - { <<: *event, event_type: RUNNING, event_time: 2027-03-10 08:00:00 }
        - { <<: *event, event_type: STOPPED, event_time: 2027-03-10 09:00:00 }
    expect: { status: inconclusive, reason: not_visible }

  - name: a warehouse with statements and no event was up for an unknown time
    check: { metric: warehouse_idle_time, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_most: 1h } }
    given:
      query.history:
        - { <<: *query, start_time: 2027-03-10 09:00:00, end_time: 2027-03-10 10:00:00 }
    expect: { status: inconclusive, reason: not_visible }
