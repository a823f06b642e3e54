tests:
  - name: a SKU that is known to be free is no gap
    check: cost/unpriced-usage
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 5, sku_name: GENIE_FREE_USAGE }
    expect:
      status: pass
      groups: []

  - name: another cloud's price does not count
    check: cost/unpriced-usage
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 5, cloud: AZURE }
    expect:
      status: fail
      groups:
        - { match: { sku: JOBS, cloud: AZURE }, status: fail, value: 1 }

  - name: no usage, so none is unpriced
    check: cost/unpriced-usage
    given: {}
    expect: { status: pass }
