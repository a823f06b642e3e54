tables:
  - table: mlflow.experiments_latest
    kind: versions
    status: Public Preview
    scope: regional
    retention_days: 180
    checked_on: 2026-10-08
  - table: mlflow.runs_latest
    kind: versions
    status: Public Preview
    scope: regional
    retention_days: 180
    checked_on: 2026-10-08
  - table: mlflow.run_metrics_history
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 180
    lag_hours: 1
    checked_on: 2026-10-08
