# yaml-language-server: $schema=../.lakegate/checks.schema.json
checks:
  - id: monthly-budget
    description: The account stays inside its monthly budget
    metric: cost
    # where: { tag.team: ml }
    window: month_to_date
    expect: { at_most: $monthly_budget }
    labels: [budget]
    runbook: Find what grew with `lakegate measure cost --window month_to_date --by product`.
