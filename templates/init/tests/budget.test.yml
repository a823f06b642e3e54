# yaml-language-server: $schema=../.lakegate/tests.schema.json
as_of: 2027-03-15T12:00:00Z

x-prices: &prices
  - { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2026-01-01, pricing: { effective_list: { default: 0.15 } } }
x-usage: &usage { cloud: AWS, sku_name: JOBS, usage_unit: DBU }

tests:
  - name: spend past the budget fails, and last month's is left out
    check: monthly-budget
    vars: { monthly_budget: 100 }
    given:
      billing.list_prices: *prices
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-02-28 10:00, usage_end_time: 2027-02-28 11:00, usage_quantity: 5000 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00, usage_end_time: 2027-03-10 11:00, usage_quantity: 700 }
    expect: { status: fail, value: 105 } # 700 DBUs at 0.15

  - name: a billing feed that has stopped is no pass
    check: monthly-budget
    evidence:
      billing.usage: { latest: 2027-03-08 }
    expect: { status: inconclusive, reason: data_not_arrived }
