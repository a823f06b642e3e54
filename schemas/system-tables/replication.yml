tables:
  - table: replication.states
    kind: events
    status: GA
    scope: global
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
