tables:
  - table: alert.alerts
    kind: versions
    status: Public Preview
    scope: regional
    retention_days: 365
    checked_on: 2026-10-08
  - table: alert.alert_evaluation_history
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
