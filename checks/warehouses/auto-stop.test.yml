x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }

tests:
  - name: an hour is allowed
    check: warehouses/auto-stop
    given:
      compute.warehouses:
        - { <<: *warehouse, auto_stop_minutes: 60 }
    expect: { status: pass }

  - name: 0, an empty setting and a long one all fail
    check: warehouses/auto-stop
    given:
      compute.warehouses:
        - { <<: *warehouse, auto_stop_minutes: 0 }
        - { <<: *warehouse, warehouse_id: w2, warehouse_name: empty }
        - { <<: *warehouse, warehouse_id: w3, warehouse_name: long, auto_stop_minutes: 61 }
    expect:
      status: fail
      group_count: 3
      groups:
        - { match: { warehouse: bi }, status: fail, value: 1 }
        - { match: { warehouse: empty, auto_stop_minutes: 0 }, status: fail, value: 1 }
        - { match: { warehouse: long }, status: fail, value: 1 }

  - name: a deleted warehouse does not come back as its older version
    check: warehouses/auto-stop
    given:
      compute.warehouses:
        - { <<: *warehouse, auto_stop_minutes: 0 }
        - { <<: *warehouse, change_time: 2027-02-01 00:00:00, auto_stop_minutes: 0, delete_time: 2027-02-01 00:00:00 }
        - { <<: *warehouse, warehouse_id: w2, auto_stop_minutes: 10 }
    expect: { status: pass }

  - name: no warehouses in sight is not a pass
    check: warehouses/auto-stop
    expect: { status: inconclusive, reason: not_visible }
