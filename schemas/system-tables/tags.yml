tables:
  - table: tags.governed_tags
    kind: versions
    status: Beta
    scope: global
    retention_days: 365
    checked_on: 2026-10-08
