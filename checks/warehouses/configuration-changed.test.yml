x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }

tests:
  - name: a change that was undone, and a new warehouse
    check: warehouses/configuration-changed
    given:
      compute.warehouses:
        - { <<: *warehouse, warehouse_size: SMALL }
        - { <<: *warehouse, change_time: 2027-03-10 00:00:00, warehouse_size: LARGE }
        - { <<: *warehouse, change_time: 2027-03-11 00:00:00, warehouse_size: SMALL }
        - { <<: *warehouse, warehouse_id: w2, change_time: 2027-03-10 00:00:00, warehouse_size: SMALL }
        - { <<: *warehouse, warehouse_id: w2, change_time: 2027-03-11 00:00:00, warehouse_size: LARGE }
    expect: { status: pass, groups: [] }

  - name: the versions in force at the two ends are compared
    check: warehouses/configuration-changed
    given:
      compute.warehouses:
        - { <<: *warehouse, warehouse_size: X_SMALL }
        - { <<: *warehouse, change_time: 2027-02-01 00:00:00, warehouse_size: SMALL, auto_stop_minutes: 10 }
        - { <<: *warehouse, change_time: 2027-03-10 00:00:00, warehouse_size: MEDIUM }
        - { <<: *warehouse, change_time: 2027-03-11 00:00:00, warehouse_size: LARGE }
        - { <<: *warehouse, change_time: 2027-03-20 00:00:00, warehouse_size: X_LARGE }
    expect:
      status: warn
      group_count: 2
      groups:
        - { match: { warehouse: bi, setting: size, was: SMALL, became: LARGE }, status: warn, value: 1 }
        - { match: { setting: auto_stop_minutes, was: 10, became: 0 }, status: warn, value: 1 }

  - name: a warehouse that was changed and then deleted
    check: warehouses/configuration-changed
    given:
      compute.warehouses:
        - { <<: *warehouse, warehouse_size: SMALL }
        - { <<: *warehouse, change_time: 2027-03-10 00:00:00, warehouse_size: LARGE, delete_time: 2027-03-10 00:00:00 }
    expect: { status: pass, groups: [] }

  - name: no warehouses in sight is not a pass
    check: warehouses/configuration-changed
    expect: { status: inconclusive, reason: not_visible }
