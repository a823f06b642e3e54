tests:
  - name: half
    check: cost/performance-mode
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 50, product_features: { performance_target: STANDARD } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 50, product_features: { performance_target: PERFORMANCE_OPTIMIZED } }
    expect: { status: pass, value: 50 }

  - name: classic compute does not dilute the share
    check: cost/performance-mode
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 25, product_features: { performance_target: STANDARD } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 75, product_features: { performance_target: PERFORMANCE_OPTIMIZED } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 900 }
    expect: { status: warn, value: 75 }

  - name: a window with no serverless jobs is not evaluated
    check: cost/performance-mode
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
