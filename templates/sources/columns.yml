source: columns
description: The columns of the tables and views in `tables`.
sql: |
  SELECT c.*, t.full_name, t.table_type
  FROM {{table "information_schema.columns"}} c
  JOIN {{source "tables"}} t ON t.full_name = lower(concat(c.table_catalog, '.', c.table_schema, '.', c.table_name))
joins:
  tagged: { source: column_labels, on: { labelled_table: full_name, labelled_column: lower(column_name) } }
  masked: { source: masked_columns, on: { masked_table: full_name, masked_column: lower(column_name) } }
dimensions:
  catalog: { sql: table_catalog, ignore_case: true, pushdown: catalog, inventory: tables.catalog }
  schema: { sql: table_schema, ignore_case: true, pushdown: schema, description: "The schema's own name, without its catalog." }
  table: { sql: full_name, ignore_case: true, pushdown: table, inventory: tables.table, description: The table's full name. }
  column: { sql: column_name, ignore_case: true }
  data_type: { sql: full_data_type, ignore_case: true }
  has_comment: { sql: "trim(coalesce(comment, '')) <> ''", type: boolean }
measures:
  columns: { count: "*" }
metrics:
  column_count: &columns
    description: Columns of tables and views.
    value: columns
    unit: count
    partial: lower_bound
    empty: none_recorded
  unmasked_pii_columns:
    <<: *columns
    description: Columns of tables that are tagged as personal data and have no mask. Views, which can have none, are left out.
    rows: >-
      coalesce(table_type, '') NOT IN ('VIEW', 'METRIC_VIEW') AND masked.masked_column IS NULL
      AND (false{{#each (param "tags")}} OR tagged.labels LIKE concat('%|', {{normalize_tag this}}, '|%'){{/each}})
    params:
      tags:
        type: list
        values_of: column_tag_terms.tag
        tag_patterns: true
        default: [pii, pii_type, contains_pii, class.%]
        description: Tag names or values that mark personal data; % is any text.
    caveat: A mask that comes from a policy on the schema or catalog is not listed in information_schema.
