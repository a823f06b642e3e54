tests:
  - name: weekend jobs do not count
    check: cost/weekend-clusters
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-12 10:00:00, usage_end_time: 2027-03-12 11:00:00, usage_quantity: 90, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-13 10:00:00, usage_end_time: 2027-03-13 11:00:00, usage_quantity: 10, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-13 10:00:00, usage_end_time: 2027-03-13 11:00:00, usage_quantity: 500, billing_origin_product: JOBS }
    expect: { status: pass, value: 10 }

  - name: a cluster left on from Friday to Monday
    check: cost/weekend-clusters
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 25, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-06 10:00:00, usage_end_time: 2027-03-06 11:00:00, usage_quantity: 25, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-07 10:00:00, usage_end_time: 2027-03-07 11:00:00, usage_quantity: 25, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-08 10:00:00, usage_end_time: 2027-03-08 11:00:00, usage_quantity: 25, billing_origin_product: ALL_PURPOSE }
    expect: { status: fail, value: 50 }

  - name: a window with no all-purpose clusters is not evaluated
    check: cost/weekend-clusters
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
