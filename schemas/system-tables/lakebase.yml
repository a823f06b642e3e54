tables:
  - table: lakebase.*
    kind: events
    status: Beta
    scope: regional
    retention_days: 7
    lag_hours: 1
    checked_on: 2026-10-08
