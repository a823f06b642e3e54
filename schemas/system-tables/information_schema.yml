tables:
  - table: information_schema.tables
    description: One table or view.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: table_catalog NOT IN ('system', 'samples') AND table_schema <> 'information_schema'
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      table_catalog: STRING
      table_schema: STRING
      table_name: STRING
      table_type: STRING
      is_insertable_into: STRING
      commit_action: STRING
      table_owner: STRING
      comment: STRING
      created: TIMESTAMP
      created_by: STRING
      last_altered: TIMESTAMP
      last_altered_by: STRING
      data_source_format: STRING
      storage_sub_directory: STRING
      storage_path: STRING
  - table: information_schema.columns
    description: One column.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: table_catalog NOT IN ('system', 'samples') AND table_schema <> 'information_schema'
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      table_catalog: STRING
      table_schema: STRING
      table_name: STRING
      column_name: STRING
      ordinal_position: INT
      column_default: STRING
      is_nullable: STRING
      full_data_type: STRING
      data_type: STRING
      character_maximum_length: INT
      character_octet_length: STRING
      numeric_precision: INT
      numeric_precision_radix: INT
      numeric_scale: INT
      datetime_precision: INT
      interval_type: STRING
      interval_precision: INT
      maximum_cardinality: INT
      is_identity: STRING
      identity_generation: STRING
      identity_start: STRING
      identity_increment: STRING
      identity_maximum: STRING
      identity_minimum: STRING
      identity_cycle: STRING
      is_generated: STRING
      generation_expression: STRING
      is_system_time_period_start: STRING
      is_system_time_period_end: STRING
      system_time_period_timestamp_generation: STRING
      is_updatable: STRING
      partition_index: INT
      comment: STRING
  - table: information_schema.table_privileges
    description: One privilege of one grantee on one table.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: table_catalog NOT IN ('system', 'samples') AND table_schema <> 'information_schema'
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      grantor: STRING
      grantee: STRING
      table_catalog: STRING
      table_schema: STRING
      table_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.schema_privileges
    description: One privilege of one grantee on one schema.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: catalog_name NOT IN ('system', 'samples') AND schema_name <> 'information_schema'
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      grantor: STRING
      grantee: STRING
      catalog_name: STRING
      schema_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.catalog_privileges
    description: One privilege of one grantee on one catalog.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: catalog_name NOT IN ('system', 'samples')
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      grantor: STRING
      grantee: STRING
      catalog_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.volume_privileges
    description: One privilege of one grantee on one volume.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    own_rows: volume_catalog NOT IN ('system', 'samples')
    caveat: Shows only the objects that the caller may see.
    checked_on: 2027-01-08
    columns:
      grantor: STRING
      grantee: STRING
      volume_catalog: STRING
      volume_schema: STRING
      volume_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.routine_privileges
    description: One privilege of one grantee on one function.
    kind: current
    status: Public Preview
    scope: regional
    retention_days: current
    own_rows: specific_catalog NOT IN ('system', 'samples')
    caveat: Shows only the objects that the caller may see.
    checked_on: 2027-01-08
    columns:
      grantor: STRING
      grantee: STRING
      specific_catalog: STRING
      specific_schema: STRING
      specific_name: STRING
      routine_catalog: STRING
      routine_schema: STRING
      routine_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.external_location_privileges
    description: One privilege of one grantee on one external location.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    outside_catalogs: true
    caveat: Shows only the objects that the caller may see.
    checked_on: 2027-01-08
    columns:
      grantor: STRING
      grantee: STRING
      external_location_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.credential_privileges
    description: One privilege of one grantee on one credential.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    outside_catalogs: true
    caveat: Shows only the objects that the caller may see.
    checked_on: 2027-01-08
    columns:
      grantor: STRING
      grantee: STRING
      credential_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.connection_privileges
    description: One privilege of one grantee on one connection.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    outside_catalogs: true
    caveat: Shows only the objects that the caller may see.
    checked_on: 2027-01-08
    columns:
      grantor: STRING
      grantee: STRING
      connection_name: STRING
      privilege_type: STRING
      is_grantable: STRING
      inherited_from: STRING
  - table: information_schema.table_constraints
    description: One key constraint.
    kind: current
    status: Public Preview
    scope: regional
    retention_days: current
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      constraint_catalog: STRING
      constraint_schema: STRING
      constraint_name: STRING
      table_catalog: STRING
      table_schema: STRING
      table_name: STRING
      constraint_type: STRING
      is_deferrable: STRING
      initially_deferred: STRING
      enforced: STRING
      comment: STRING
  - table: information_schema.table_tags
    description: One tag on one table.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      catalog_name: STRING
      schema_name: STRING
      table_name: STRING
      tag_name: STRING
      tag_value: STRING
  - table: information_schema.column_tags
    description: One tag on one column.
    kind: current
    status: GA
    scope: regional
    retention_days: current
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      catalog_name: STRING
      schema_name: STRING
      table_name: STRING
      column_name: STRING
      tag_name: STRING
      tag_value: STRING
  - table: information_schema.column_masks
    description: One mask set directly on one column.
    kind: current
    status: Public Preview
    scope: regional
    retention_days: current
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    fallback_columns: { table_catalog: catalog_name, table_schema: schema_name, table_name: table_name, column_name: column_name }
    columns:
      table_catalog: STRING
      table_schema: STRING
      catalog_name: STRING
      schema_name: STRING
      table_name: STRING
      column_name: STRING
      mask_name: STRING
      using_columns: STRING
  - table: information_schema.row_filters
    description: One row filter set directly on one table.
    kind: current
    status: Public Preview
    scope: regional
    retention_days: current
    caveat: Shows only the objects that the caller may see.
    checked_on: 2026-10-08
    columns:
      table_catalog: STRING
      table_schema: STRING
      catalog_name: STRING
      schema_name: STRING
      table_name: STRING
      filter_name: STRING
      target_columns: STRING
