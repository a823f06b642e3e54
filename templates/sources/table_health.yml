source: table_health
description: Each monitored table's latest result from data quality monitoring. A table with none in the window is left out.
lookback: 30d
# A renamed table keeps its id, and one that was dropped and made again keeps its name: the latest result decides both.
sql: |
  SELECT * FROM (
    SELECT r.*, row_number() OVER (PARTITION BY r.table_full_name ORDER BY r.event_time DESC, r.status DESC) AS name_recency
    FROM (
      SELECT n.*,
        row_number() OVER (PARTITION BY coalesce(n.table_id, n.table_full_name) ORDER BY n.event_time DESC, n.status DESC) AS id_recency
      FROM (
        SELECT t.*, lower(t.catalog_name || '.' || t.schema_name || '.' || t.table_name) AS table_full_name
        FROM {{table "data_quality_monitoring.table_results"}} t
      ) n
    ) r
    WHERE r.id_recency = 1
  ) latest
  WHERE name_recency = 1
dimensions:
  catalog: { sql: catalog_name, ignore_case: true, pushdown: catalog }
  schema: { sql: schema_name, ignore_case: true }
  table: { sql: table_full_name, ignore_case: true, pushdown: table, inventory: tables.table, description: The table's full name. }
  status: { sql: status, values: [Healthy, Unhealthy, Training, Error, Unknown] }
  freshness: { sql: freshness.status, values: &health [Healthy, Unhealthy, Unknown], description: "Unhealthy where the table was not updated when it usually is." }
  completeness: { sql: completeness.status, values: *health, description: "Unhealthy where the table got fewer rows than it usually does." }
  impact_level: { sql: downstream_impact.impact_level, type: number, description: "The effect downstream, from 0 (none) to 4." }
measures:
  tables: { count: "*" }
  unhealthy: { count: "*", when: status = 'Unhealthy' }
  unknown: { count: "*", when: "coalesce(status, '') NOT IN ('Healthy', 'Unhealthy')" }
  stale: { count: "*", when: freshness.status = 'Unhealthy' }
  unknown_freshness: { count: "*", when: "coalesce(freshness.status, '') NOT IN ('Healthy', 'Unhealthy')" }
  incomplete: { count: "*", when: completeness.status = 'Unhealthy' }
  unknown_completeness: { count: "*", when: "coalesce(completeness.status, '') NOT IN ('Healthy', 'Unhealthy')" }
metrics:
  monitored_tables:
    description: Tables that have a result.
    value: tables
    unit: count
    partial: lower_bound
    empty: zero
  unhealthy_tables:
    description: Tables whose latest result is Unhealthy. One in Training or Error keeps its group from passing.
    value: unhealthy
    rows: coalesce(status, '') <> 'Healthy'
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [table]
    gaps:
      not_visible:
        measure: unknown
        by: table
        advice: Monitoring has no result for this table, because it is still training or its scan failed.
  stale_tables: &anomalies
    description: Tables whose latest freshness is Unhealthy. One whose freshness is Unknown keeps its group from passing.
    value: stale
    rows: coalesce(freshness.status, '') <> 'Healthy'
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [table]
    gaps:
      not_visible: &no-baseline
        measure: unknown_freshness
        by: table
        expected: true
        advice: Monitoring reports Unknown for a table that has too little history, or whose scan failed.
  incomplete_tables:
    <<: *anomalies
    description: Tables whose latest completeness is Unhealthy. One whose completeness is Unknown keeps its group from passing.
    value: incomplete
    rows: coalesce(completeness.status, '') <> 'Healthy'
    gaps:
      not_visible: { <<: *no-baseline, measure: unknown_completeness }
  unknown_health_share:
    description: The share of monitored tables whose latest result is neither Healthy nor Unhealthy.
    ratio: [unknown, tables]
    unit: percent
