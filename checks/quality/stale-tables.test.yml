x-result: &result { catalog_name: prod, schema_name: sales, table_name: orders, table_id: t1, event_time: 2027-03-15 06:00:00 }

tests:
  - name: a table that has recovered
    check: quality/stale-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy, freshness: { status: Unhealthy } }
        - { <<: *result, status: Healthy, freshness: { status: Healthy } }
    expect: { status: pass }

  - name: a table that is stale for a second day counts once
    check: quality/stale-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy, freshness: { status: Unhealthy } }
        - { <<: *result, status: Unhealthy, freshness: { status: Unhealthy } }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: fail, value: 1 }

  - name: a fault of completeness is for another check
    check: quality/stale-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, status: Unhealthy, completeness: { status: Unhealthy }, freshness: { status: Healthy } }
    expect: { status: pass }

  - name: no results
    check: quality/stale-tables
    expect: { status: pass }

  - name: a table in training is not counted as healthy
    check: quality/stale-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, status: Training, freshness: { status: Unknown } }
    expect: { status: inconclusive, reason: not_visible }
