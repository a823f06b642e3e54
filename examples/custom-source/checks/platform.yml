# yaml-language-server: $schema=../../../schemas/checks.schema.json
checks:
  - id: dev-share
    description: Development is at most 40% of spend
    metric: dev_cost_share
    window: 28d
    expect: { at_most: 40% }

  - id: urgent-incidents
    description: Each team resolves urgent incidents within four hours, on average
    metric: time_to_resolve
    where: { priority: { at_most: 2 } }
    by: [team]
    window: 30d
    expect: { at_most: 4h }
