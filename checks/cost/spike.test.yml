tests:
  - name: 300 against a usual 200
    check: cost/spike
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-02-10 10:00:00, usage_end_time: 2027-02-10 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-17 10:00:00, usage_end_time: 2027-02-17 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-24 10:00:00, usage_end_time: 2027-02-24 11:00:00, usage_quantity: 4000, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 600, billing_origin_product: SQL }
    expect:
      status: pass
      groups:
        - { match: { product: SQL }, status: pass, value: 50 }

  - name: an earlier spike does not raise what is usual
    check: cost/spike
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-02-10 10:00:00, usage_end_time: 2027-02-10 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-17 10:00:00, usage_end_time: 2027-02-17 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-24 10:00:00, usage_end_time: 2027-02-24 11:00:00, usage_quantity: 4000, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 800, billing_origin_product: SQL }
    expect:
      status: fail
      groups:
        - { match: { product: SQL }, status: fail, value: 100 }

  - name: a small product may triple
    check: cost/spike
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-02-10 10:00:00, usage_end_time: 2027-02-10 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-17 10:00:00, usage_end_time: 2027-02-17 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-02-24 10:00:00, usage_end_time: 2027-02-24 11:00:00, usage_quantity: 4000, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 400, billing_origin_product: SQL }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 20, billing_origin_product: APPS }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 60, billing_origin_product: APPS }
    expect:
      status: pass
      groups:
        - { match: { product: SQL }, status: pass, value: 0 }

  - name: no usage is no evidence
    check: cost/spike
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
