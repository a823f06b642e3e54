checks:
  - id: teams
    description: Each team stays inside its budget
    metric: cost
    where: { tag.team: { not: web }, sku: { like: JOBS% } }
    by: [tag.team]
    window: 7d
    expect: { at_most: $budget }
    warn_if: { above: 4 }
    min_rows: 1
    groups: [{ match: { tag.team: ml }, expect: { between: [0, 100] } }]
    waivers: [{ match: { tag.team: old }, up_to: 9, until: 2027-01-31, reason: Migration }]
    requires: [billing]
    accept_incomplete: [unpriced_usage]
    owner: platform
    labels: [budget]
    runbook: Look at cost by job.
  - { id: growth, metric: dbus, window: 7d, compare: previous_period, ignore_below: 1, expect: { at_most: 25% } }
  - { use: cost/untagged-share, with: { tags: [domain] } }
  - { id: rows, window: 7d, failing_rows: SELECT sku_name FROM system.billing.usage, expect: { equals: 0 } }
