checks:
  - { id: teams, metric: cost, by: [tag.Team], window: 7d, expect: { at_most: 100 } }
  - { id: finance, metric: cost, where: { tag.Team: Finance }, window: 7d, expect: { at_most: 100 } }
