tests:
  - name: 170 so far, and 10 a day for 2 unsettled and 16 future days
    check: cost/forecast
    set: { expect: { at_most: 350 } }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 200 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 140 }
    expect: { status: pass, value: 350 }

  - name: fails while spend is still inside the budget
    check: cost/forecast
    set: { expect: { at_most: 300 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 200 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 140 }
    expect: { status: fail, value: 350 }

  - name: no usage is no evidence
    check: cost/forecast
    set: { expect: { at_most: 300 } }
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: the first week takes its mean from the days before
    check: cost/forecast
    as_of: 2027-03-05T12:00:00Z
    set: { expect: { at_most: 300 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 200 }
        - { <<: *usage, usage_start_time: 2027-02-26 10:00:00, usage_end_time: 2027-02-26 11:00:00, usage_quantity: 80 }
    # 100 so far. 25 February to 3 March total 140, so 20 a day for the other 28 days.
    expect: { status: fail, value: 660 }
