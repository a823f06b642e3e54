tables:
  - table: marketplace.listing_funnel_events
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
  - table: marketplace.listing_access_events
    kind: events
    status: Public Preview
    scope: regional
    retention_days: 365
    lag_hours: 1
    checked_on: 2026-10-08
