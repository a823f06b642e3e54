tests:
  - name: last month's spend is left out
    check: cost/budget
    set: { expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-02-28 23:00:00, usage_end_time: 2027-03-01 00:00:00, usage_quantity: 900 }
        - { <<: *usage, usage_start_time: 2027-03-01 00:00:00, usage_end_time: 2027-03-01 01:00:00, usage_quantity: 120 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 80 }
    expect: { status: pass, value: 100 }

  - name: a cent over the budget fails
    check: cost/budget
    set: { expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 200.02 }
    expect: { status: fail, value: 100.01 }

  - name: no usage is no evidence
    check: cost/budget
    set: { expect: { at_most: 100 } }
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: a mistyped tag does not pass at zero
    check: cost/budget
    set: { expect: { at_most: 100 }, where: { tag.team: lm } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, custom_tags: { team: ml } }
    expect: { status: inconclusive, reason: no_matching_rows }
