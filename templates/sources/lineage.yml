source: lineage
description: Recorded reads and writes of tables. One event may give several rows, and some give none.
time: event_time
subset: true
sql: |
  SELECT l.* FROM {{table "access.table_lineage"}} l
joins:
  tagged: { source: table_labels, on: { labelled_table: lower(source_table_full_name) } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  table:
    description: The full name of the table that was read.
    sql: source_table_full_name
    ignore_case: true
    pushdown: table
    inventory: tables.table
  target:
    description: The full name of the table that was written; missing where the data was only read.
    sql: target_table_full_name
    ignore_case: true
  entity_type:
    description: NOTEBOOK, JOB, PIPELINE, DASHBOARD_V3, DBSQL_DASHBOARD or DBSQL_QUERY; missing for other clients.
    sql: entity_type
    upper_case: true
    known: [NOTEBOOK, JOB, PIPELINE, DASHBOARD_V3, DBSQL_DASHBOARD, DBSQL_QUERY]
  entity_id: { sql: entity_id, description: "The id of the job, pipeline, dashboard, notebook or query." }
  tag: { map: tagged.tag_values, description: A tag of the table that was read. }
  user: { sql: created_by, personal: true, ignore_case: true, description: Who ran the statement. }
measures:
  records: { count: "*" }
  consumers:
    description: A job, pipeline, dashboard, notebook or query; failing that the table written, or else the user.
    distinct: >-
      CASE WHEN entity_id IS NOT NULL THEN concat_ws('/', workspace_id, entity_type, entity_id)
      ELSE lower(coalesce(target_table_full_name, created_by, entity_type, '')) END
metrics:
  table_consumers: &consumers
    description: Distinct jobs, pipelines, dashboards, notebooks, queries and users with a recorded read of a table.
    value: consumers
    rows: source_table_full_name IS NOT NULL
    unit: count
    partial: lower_bound
    empty: none_recorded
    caveat: Lineage records only some reads, so there are at least this many.
  deprecated_table_consumers:
    <<: *consumers
    description: Distinct consumers of tables that are tagged as deprecated, or that the check names.
    # A MERGE reads the table that it writes, and is no consumer to migrate.
    rows: >-
      lower(source_table_full_name) <> lower(coalesce(target_table_full_name, ''))
      {{#unless named}}AND (false{{#each (param "tags")}} OR tagged.labels LIKE concat('%|', {{normalize_tag this}}, '|%'){{/each}}){{/unless}}
    params:
      tags:
        type: list
        values_of: table_tag_terms.tag
        tag_patterns: true
        default: [deprecated]
        description: Tag names or values that mark a table as deprecated; % is any text. A table named in `where` needs none.
  lineage_records:
    description: Rows of table lineage, which show whether it is being recorded.
    value: records
    unit: count
    partial: lower_bound
    caveat: Lineage holds only the reads and writes that could be inferred.
