name: acme-finance
fiscal_year_start: February
tags:
  domain:
    keys: [domain, business_unit]
    aliases: { marketing: [mktg, growth-marketing] }
    defaults:
      - { where: { workspace_id: 1001 }, value: shared }
targets:
  # For your account, change the type to databricks and add a warehouse_id.
  demo:
    type: demo
    pricing:
      table: list_prices
      rates:
        - { where: { sku: PREMIUM_JOBS_COMPUTE }, unit_price: 0.11 }
        - { where: { product: SQL }, discount: 30%, from: 2027-02-01, to: 2028-02-01 }
        - { discount: 23% }
      report_currency: EUR
      exchange_rates:
        - { from: 2026-01-01, rate: 0.92 }
        - { from: 2027-03-01, rate: 0.94 }
