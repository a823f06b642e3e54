tests:
  - name: jobs under the same SKU are not background
    check: cost/background-services
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 95, billing_origin_product: JOBS }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 5, billing_origin_product: PREDICTIVE_OPTIMIZATION }
    expect: { status: pass, value: 5 }

  - name: the services add up
    check: cost/background-services
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 84, billing_origin_product: JOBS }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 8, billing_origin_product: PREDICTIVE_OPTIMIZATION }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 8, billing_origin_product: DATA_QUALITY_MONITORING }
    expect: { status: fail, value: 16 }

  - name: no usage is no evidence
    check: cost/background-services
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
