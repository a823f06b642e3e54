x-warehouse: &warehouse { workspace_id: 1, warehouse_id: w1, warehouse_name: bi, change_time: 2027-01-01 00:00:00 }

tests:
  - name: a warehouse that went back to the current channel
    check: warehouses/preview-channel
    given:
      compute.warehouses:
        - { <<: *warehouse, warehouse_channel: PREVIEW }
        - { <<: *warehouse, change_time: 2027-02-01 00:00:00, warehouse_channel: CURRENT }
    expect: { status: pass }

  - name: a warehouse on the preview channel
    check: warehouses/preview-channel
    given:
      compute.warehouses:
        - { <<: *warehouse, warehouse_channel: PREVIEW }
    expect:
      status: warn
      group_count: 1
      groups:
        - { match: { warehouse: bi }, status: warn, value: 1 }

  - name: no warehouses in sight is not a pass
    check: warehouses/preview-channel
    expect: { status: inconclusive, reason: not_visible }
