checks:
  - { id: users, metric: cost, by: [user], window: 7d, expect: { at_most: 1 } }
  - { id: teams, metric: cost, by: [tag.team], window: 7d, expect: { at_most: 1 } }
  - { id: users-and-teams, metric: cost, by: [user, tag.team], window: 7d, expect: { at_most: 1 } }
  - { id: owners, metric: cost, by: [tag.Owner], window: 7d, expect: { at_most: 1 } }
  - { id: creators, metric: cost, by: [tag.creator], window: 7d, expect: { at_most: 1 } }
  - { id: jobs, metric: cost, by: [job], window: 7d, expect: { at_most: 1 } }
  - { id: one-team, metric: cost, where: { tag.team: ML }, window: 7d, expect: { at_most: 1 } }
  - { id: statements, metric: query_count, by: [statement], window: 7d, expect: { at_most: 0 } }
  - id: errors
    failing_rows: SELECT error_message FROM system.query.history WHERE execution_status = 'FAILED'
    by: [error_message]
    window: 7d
    expect: { equals: 0 }
