checks:
  - id: domain-budgets
    description: Each domain stays inside its monthly budget
    metric: cost
    by: [tag.domain]
    window: month_to_date
    limits_file: budgets/fy28.csv
    warn_at: 80%

  - id: domain-year-forecast
    description: Each domain is on course to stay inside its budget for the fiscal year
    metric: cost_forecast
    by: [tag.domain]
    window: year_to_date
    limits_file: budgets/fy28.csv

  - id: annual-commitment
    description: Spend is on course to meet the contract's commitment
    metric: cost_forecast
    window: { from: 2027-02-01, to: 2028-01-01 }
    with: { opening_balance: 6400 } # January, the contract's first month
    expect: { between: [75000, 95000] }
    owner: finops

  - id: weekly-spend
    description: No domain has an unusually expensive week
    metric: cost
    by: [tag.domain, week]
    window: quarter_to_date
    expect: { at_most: 500 }
    groups:
      - { match: { tag.domain: product }, owner: product-engineering, expect: { at_most: 800 } }
