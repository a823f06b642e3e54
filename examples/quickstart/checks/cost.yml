checks:
  - id: finance-budget
    description: Finance stays inside its budget
    metric: cost
    where: { tag.domain: finance }
    window: 30d
    expect: { at_most: $finance_budget }
    owner: finance-platform
    labels: [budget]
    runbook: Look at cost by job first; the month-end close is the usual cause.

  - id: team-budgets
    description: Each team stays inside its budget
    metric: cost
    by: [tag.team]
    window: 30d
    expect: { at_most: 2000 }
    groups:
      - { match: { tag.team: ml }, expect: { at_most: 3500 } }
      - { match: { tag.team: finance-data }, expect: { at_most: 3000 } }
    labels: [budget]

  - id: tag-coverage
    description: Spend can be charged to a domain
    metric: untagged_cost_share
    with: { tags: [domain] }
    window: 28d
    expect: { at_most: 30% }
    warn_if: { above: 10% }
    runbook: Require the tag in cluster policies. Past usage cannot be tagged.
