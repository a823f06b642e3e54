x-result: &result { catalog_name: prod, schema_name: sales, table_name: orders, table_id: t1, event_time: 2027-03-15 06:00:00 }

tests:
  - name: one table in four is unknown
    check: quality/unknown-health
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, table_id: t1, table_name: t1, status: Healthy }
        - { <<: *result, table_id: t2, table_name: t2, status: Healthy }
        - { <<: *result, table_id: t3, table_name: t3, status: Unhealthy }
        - { <<: *result, table_id: t4, table_name: t4, status: Unknown }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { catalog: prod }, status: pass, value: 25 }

  - name: a missing status is unknown too
    check: quality/unknown-health
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, table_id: t1, table_name: t1, status: Healthy }
        - { <<: *result, table_id: t2, table_name: t2, status: Healthy }
        - { <<: *result, table_id: t3, table_name: t3 }
        - { <<: *result, table_id: t4, table_name: t4, status: Unknown }
    expect:
      status: fail
      group_count: 1
      groups:
        - { match: { catalog: prod }, status: fail, value: 50 }

  - name: no results
    check: quality/unknown-health
    expect: { status: inconclusive, reason: no_matching_rows }
