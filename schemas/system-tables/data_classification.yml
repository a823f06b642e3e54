tables:
  - table: data_classification.results
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 395
    fixed_retention: true
    lag_hours: 1
    checked_on: 2026-10-08
