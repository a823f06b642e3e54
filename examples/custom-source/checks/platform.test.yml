# yaml-language-server: $schema=../../../schemas/tests.schema.json
x-sku: &sku { cloud: AWS, sku_name: JOBS, usage_unit: DBU }
x-usage: &usage { <<: *sku, usage_start_time: 2027-03-10 10:00, usage_end_time: 2027-03-10 11:00 }

tests:
  - name: a third of spend on development passes
    check: dev-share
    given:
      billing.list_prices:
        - { <<: *sku, currency_code: USD, price_start_time: 2026-01-01, pricing: { effective_list: { default: 0.15 } } }
      billing.usage:
        - { <<: *usage, usage_quantity: 100, custom_tags: { environment: dev } }
        - { <<: *usage, usage_quantity: 200, custom_tags: { environment: prod } }
    expect: { status: pass, value: 33.33 }

  - name: duplicates and low priorities do not count
    check: urgent-incidents
    given:
      ops.platform.incidents:
        - { team: ml, priority: 1, opened_at: 2027-03-10 08:00, closed_at: 2027-03-10 11:00 }
        - { team: ml, priority: 2, opened_at: 2027-03-11 08:00, closed_at: 2027-03-11 14:00 }
        - { team: ml, priority: 1, opened_at: 2027-03-11 08:00, closed_at: 2027-03-11 08:05, resolution: duplicate }
        - { team: web, priority: 1, opened_at: 2027-03-12 08:00, closed_at: 2027-03-12 09:00 }
        - { team: web, priority: 4, opened_at: 2027-03-01 08:00, closed_at: 2027-03-12 09:00 }
    expect:
      status: fail
      groups:
        - { match: { team: ml }, status: fail, value: 4.5 }
        - { match: { team: web }, status: pass, value: 1 }
