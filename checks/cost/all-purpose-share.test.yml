tests:
  - name: three tenths
    check: cost/all-purpose-share
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 30, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 70, billing_origin_product: JOBS }
    expect: { status: pass, value: 30 }

  - name: the share is of money, not of DBUs
    check: cost/all-purpose-share
    given:
      billing.list_prices:
        - *price
        - { <<: *price, sku_name: INTERACTIVE, pricing: { effective_list: { default: 2 } } }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, sku_name: INTERACTIVE, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 80, billing_origin_product: JOBS }
    expect: { status: fail, value: 50 }

  - name: none at all is a share of zero
    check: cost/all-purpose-share
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 70, billing_origin_product: JOBS }
    expect: { status: pass, value: 0 }

  - name: no usage is no evidence
    check: cost/all-purpose-share
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
