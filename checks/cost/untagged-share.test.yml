tests:
  - name: a tenth is untagged
    check: cost/untagged-share
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 90, custom_tags: { team: ml } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
    expect: { status: pass, value: 10 }

  - name: an empty map is untagged
    check: cost/untagged-share
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 60, custom_tags: { team: ml } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, custom_tags: {} }
    expect: { status: fail, value: 40 }

  - name: a required tag that is blank or absent is missing
    check: cost/untagged-share
    set: { with: { tags: [team] } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 50, custom_tags: { team: ml } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 25, custom_tags: { team: "" } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 25, custom_tags: { env: dev } }
    expect: { status: fail, value: 50 }

  - name: no usage is no evidence
    check: cost/untagged-share
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
