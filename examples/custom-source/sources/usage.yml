# yaml-language-server: $schema=../../../schemas/sources.schema.json
# With no `sql`, this adds to the built-in source, and so builds on its prices and corrections.
source: usage
measures:
  dev_spend: { sum: usage_quantity, times: price, when: "custom_tags['environment'] = 'dev'" }
metrics:
  dev_cost_share:
    description: The share of spend that is tagged as development.
    ratio: [dev_spend, spend]
    unit: percent
    gaps: { unpriced_usage: unpriced, ambiguous_price: ambiguous }
