tables:
  - table: sharing.materialization_history
    kind: events
    status: GA
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
