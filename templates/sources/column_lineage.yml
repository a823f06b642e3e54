source: column_lineage
description: Recorded flows from one column to another. Inserts of literal values, and some clients, leave none.
time: event_time
subset: true
sql: |
  SELECT l.* FROM {{table "access.column_lineage"}} l
joins:
  upstream:
    source: column_labels
    on: { labelled_table: lower(source_table_full_name), labelled_column: lower(source_column_name) }
  downstream:
    source: column_labels
    on: { labelled_table: lower(target_table_full_name), labelled_column: lower(target_column_name) }
  listed: { source: table_names, on: { listed_table: lower(target_table_full_name) } }
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id }
  table:
    description: The full name of the table that was written.
    sql: target_table_full_name
    ignore_case: true
    inventory: tables.table
  column: { sql: target_column_name, ignore_case: true, description: The column that was written. }
  source_table: { sql: source_table_full_name, ignore_case: true, description: The full name of the table that was read. }
  source_column: { sql: source_column_name, ignore_case: true, description: The column that was read. }
  table_exists:
    description: Whether the table that was written is still there, and the caller may see it.
    sql: listed.listed_table IS NOT NULL
    type: boolean
  entity_type:
    description: "What ran the statement, as in lineage."
    sql: entity_type
    upper_case: true
    known: [NOTEBOOK, JOB, PIPELINE, DASHBOARD_V3, DBSQL_DASHBOARD, DBSQL_QUERY]
  user: { sql: created_by, personal: true, ignore_case: true, description: Who ran the statement. }
measures:
  records: { count: "*" }
  untagged_targets:
    distinct: lower(concat(target_table_full_name, '.', target_column_name))
    when: >-
      true{{#each (param "tags")}} AND coalesce(downstream.decided, '') NOT LIKE concat('%|', {{normalize_tag this}}, '|%'){{/each}}
metrics:
  untagged_pii_columns:
    description: Distinct columns written from a column tagged as personal data that have no such tag. `pii = none` clears one.
    value: untagged_targets
    rows: >-
      target_table_full_name IS NOT NULL AND target_column_name IS NOT NULL
      AND (false{{#each (param "tags")}} OR upstream.labels LIKE concat('%|', {{normalize_tag this}}, '|%'){{/each}})
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [table, column]
    params:
      tags:
        type: list
        values_of: column_tag_terms.tag
        tag_patterns: true
        default: [pii, pii_type, contains_pii, class.%]
        description: Tag names or values that mark personal data; % is any text.
    caveat: Lineage records only some flows, so there are at least this many. One step is followed, by today's tags.
  column_lineage_records:
    description: Rows of column lineage, which show whether it is being recorded.
    value: records
    unit: count
    partial: lower_bound
    caveat: Column lineage holds only the flows that could be inferred, and none for inserts of literal values.
