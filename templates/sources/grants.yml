source: grants
description: One row a privilege, at the securable where it was granted, without Databricks' own catalogs.
# A grant on a catalog is listed again under each schema and table in it; those rows are folded back into the grant.
# An object outside the catalogs is named after its kind, as in `connection crm`, so that it is not taken for a catalog.
sql: |
  SELECT DISTINCT grantee, privilege_type, catalog_name,
    CASE WHEN granted_on <> 'catalog' THEN schema_name END AS schema_name,
    CASE
      WHEN catalog_name IS NULL THEN concat(replace(granted_on, '_', ' '), ' ', object_name)
      WHEN granted_on = 'catalog' THEN catalog_name
      ELSE concat_ws('.', catalog_name, schema_name, CASE WHEN granted_on <> 'schema' THEN object_name END)
    END AS securable,
    granted_on,
    CASE
      WHEN lower(grantee) IN ('account users', 'users') OR startswith(grantee, '_workspace_users_') THEN 'everyone'
      WHEN grantee LIKE '%@%' THEN 'person'
      WHEN grantee RLIKE '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$' THEN 'service_principal'
      ELSE 'group'
    END AS grantee_kind
  FROM (
    SELECT grantee, privilege_type, lower(table_catalog) AS catalog_name, lower(table_schema) AS schema_name,
      lower(table_name) AS object_name,
      CASE WHEN lower(inherited_from) IN ('catalog', 'schema') THEN lower(inherited_from) ELSE 'table' END AS granted_on
    FROM {{table "information_schema.table_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, lower(catalog_name), lower(schema_name), NULL,
      CASE WHEN lower(inherited_from) IN ('catalog', 'schema') THEN lower(inherited_from) ELSE 'schema' END
    FROM {{table "information_schema.schema_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, lower(catalog_name), NULL, NULL, 'catalog'
    FROM {{table "information_schema.catalog_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, lower(volume_catalog), lower(volume_schema), lower(volume_name),
      CASE WHEN lower(inherited_from) IN ('catalog', 'schema') THEN lower(inherited_from) ELSE 'volume' END
    FROM {{table "information_schema.volume_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, lower(specific_catalog), lower(specific_schema), lower(specific_name),
      CASE WHEN lower(inherited_from) IN ('catalog', 'schema') THEN lower(inherited_from) ELSE 'function' END
    FROM {{table "information_schema.routine_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, NULL, NULL, lower(external_location_name), 'external_location'
    FROM {{table "information_schema.external_location_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, NULL, NULL, lower(credential_name), 'credential'
    FROM {{table "information_schema.credential_privileges"}}
    UNION ALL
    SELECT grantee, privilege_type, NULL, NULL, lower(connection_name), 'connection'
    FROM {{table "information_schema.connection_privileges"}}
  ) listed
  WHERE catalog_name IS NULL OR catalog_name NOT IN ('system', 'samples') AND NOT startswith(catalog_name, '__databricks_internal')
    AND coalesce(schema_name, '') <> 'information_schema'
optional:
  information_schema.volume_privileges: Grants made directly on volumes are not counted.
  information_schema.routine_privileges: Grants made directly on functions are not counted.
  information_schema.external_location_privileges: Grants on external locations are not counted.
  information_schema.credential_privileges: Grants on credentials are not counted.
  information_schema.connection_privileges: Grants on connections are not counted.
dimensions:
  catalog: { sql: catalog_name, ignore_case: true, pushdown: catalog, inventory: tables.catalog }
  schema: { sql: schema_name, ignore_case: true, description: "The schema's own name; missing for a grant on a catalog." }
  table:
    description: The full name of what the grant is on, or `external location NAME`, `credential NAME` or `connection NAME`. A filter on a table also takes the grants on its schema and catalog.
    sql: securable
    inherits: true
    ignore_case: true
    pushdown: catalog
    inventory: tables.table
  granted_on: { sql: granted_on, values: [catalog, schema, table, volume, function, external_location, credential, connection] }
  # GRANT spells a privilege with spaces and information_schema with underscores; a filter may use either.
  privilege:
    description: SELECT, MODIFY, ALL_PRIVILEGES, USE_SCHEMA and so on.
    key: ["replace(privilege_type, '_', ' ')"]
    label: replace(privilege_type, ' ', '_')
    upper_case: true
    known:
      [SELECT, MODIFY, MANAGE, BROWSE, EXECUTE, ALL_PRIVILEGES, ALL PRIVILEGES, USE_CATALOG, USE_SCHEMA,
      CREATE_SCHEMA, CREATE_TABLE, READ_VOLUME, WRITE_VOLUME, APPLY_TAG, READ_FILES, WRITE_FILES, CREATE_EXTERNAL_TABLE,
      USE_CONNECTION, ACCESS]
  grantee: { sql: grantee, personal: true, ignore_case: true }
  grantee_kind:
    description: "`account users`, `users` and a workspace's `_workspace_users_` group are everyone."
    sql: grantee_kind
    values: [everyone, group, service_principal, person]
  group:
    description: The grantee where it is a group, whose name is not masked.
    sql: CASE WHEN grantee_kind IN ('everyone', 'group') THEN grantee END
measures:
  grants: { count: "*" }
metrics:
  grant_count:
    description: Privileges in force, each counted once where it was granted.
    value: grants
    unit: count
    partial: lower_bound
    empty: none_recorded
    caveat: >-
      The caller sees others' grants only on objects that it owns or administers; MANAGE is not enough. Owners and admins
      need no grant. Grants on the metastore and on shares are not counted, and those on models may not be.
