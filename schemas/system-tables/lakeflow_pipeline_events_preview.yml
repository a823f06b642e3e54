tables:
  - table: lakeflow_pipeline_events_preview.pipeline_events
    kind: events
    status: Beta
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
