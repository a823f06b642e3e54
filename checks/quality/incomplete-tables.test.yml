x-result: &result { catalog_name: prod, schema_name: sales, table_name: orders, table_id: t1, event_time: 2027-03-15 06:00:00 }

tests:
  - name: a table that has recovered
    check: quality/incomplete-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy, completeness: { status: Unhealthy } }
        - { <<: *result, status: Healthy, completeness: { status: Healthy } }
    expect: { status: pass }

  - name: a table that is short of rows for a second day counts once
    check: quality/incomplete-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy, completeness: { status: Unhealthy } }
        - { <<: *result, status: Unhealthy, completeness: { status: Unhealthy } }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { table: prod.sales.orders }, status: fail, value: 1 }

  - name: a fault of freshness is for another check
    check: quality/incomplete-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, status: Unhealthy, freshness: { status: Unhealthy }, completeness: { status: Healthy } }
    expect: { status: pass }

  - name: no results
    check: quality/incomplete-tables
    expect: { status: pass }

  - name: a table in training is not counted as healthy
    check: quality/incomplete-tables
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, status: Training, completeness: { status: Unknown } }
    expect: { status: inconclusive, reason: not_visible }
