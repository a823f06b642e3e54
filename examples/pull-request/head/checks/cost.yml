checks:
  - id: finance-budget
    description: Finance stays inside its budget
    metric: cost
    where: { tag.domain: finance }
    window: 30d
    expect: { at_most: 4200 }
