x-result: &result
  catalog_name: prod
  schema_name: sales
  table_name: orders
  event_time: 2027-03-15 06:00:00
  status: Unhealthy
  freshness: { status: Healthy }
  completeness: { status: Healthy }

tests:
  - name: a table that is unhealthy although fresh and complete
    check: quality/unhealthy-tables
    given:
      data_quality_monitoring.table_results: [*result]
    expect:
      status: warn
      groups:
        - { match: { table: prod.sales.orders }, status: warn, value: 1 }

  - name: a stale table is left to quality/stale-tables
    check: quality/unhealthy-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, freshness: { status: Unhealthy } }
    expect: { status: pass }

  - name: the table of results is empty
    check: quality/unhealthy-tables
    evidence: { data_quality_monitoring.table_results: empty }
    expect: { status: inconclusive, reason: history_too_short }
