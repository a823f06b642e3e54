x-result: &result { catalog_name: prod, schema_name: sales, table_name: orders, table_id: t1, event_time: 2027-03-15 06:00:00 }

tests:
  - name: the latest result decides
    check: { metric: unhealthy_tables, window: 7d, expect: { equals: 0 } }
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy }
        - { <<: *result, status: Healthy }
        - { <<: *result, table_id: t2, table_name: t2, event_time: 2027-03-14 06:00:00, status: Healthy }
        - { <<: *result, table_id: t2, table_name: t2, status: Unhealthy }
    expect: { status: fail, value: 1 }

  - name: Unknown is not healthy
    check: { metric: unhealthy_tables, window: 7d, expect: { equals: 0 } }
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Healthy }
        - { <<: *result, status: Unknown }
    expect: { status: inconclusive, reason: not_visible }

  - name: Unknown does not hide an unhealthy table, or add to the count
    check: { metric: unhealthy_tables, window: 7d, expect: { equals: 0 } }
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, table_id: t1, table_name: t1, status: Unknown }
        - { <<: *result, table_id: t2, table_name: t2, status: Unhealthy }
    expect: { status: fail, value: 1 }

  - name: a renamed table leaves no result under its old name
    check: { metric: unhealthy_tables, window: 7d, expect: { equals: 0 } }
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy }
        - { <<: *result, table_name: orders_new, status: Healthy }
    expect: { status: pass }

  - name: a table that was made again leaves no result under its old id
    check: { metric: unhealthy_tables, window: 7d, expect: { equals: 0 } }
    given:
      data_quality_monitoring.table_results:
        - { <<: *result, event_time: 2027-03-14 06:00:00, status: Unhealthy }
        - { <<: *result, table_id: t2, status: Healthy }
    expect: { status: pass }
