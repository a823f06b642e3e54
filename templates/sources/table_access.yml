source: table_access
description: The audited requests about a table, and the reads that only lineage records.
time: event_time
# A lineage event is omitted if the audit log has a read of that table by that user in the same clock hour. Lineage
# repeats an event over several rows. The hour may begin before the window or end after it, hence the margins.
sql: |
  SELECT CASE WHEN workspace_id = '0' THEN coalesce(nullif(request_params['workspace_id'], ''), '0') ELSE workspace_id END AS workspace_id,
    event_time, service_name, action_name, outcome, activity, about_table, requesting_user, source_ip_address,
    CASE WHEN activity = 'read' THEN coalesce(request_params['operation'], 'READ') END AS operation,
    CASE WHEN activity = 'grant' THEN request_params['changes'] END AS changes,
    CASE WHEN activity = 'grant' THEN request_params['owner'] END AS new_owner,
    CASE WHEN action_name LIKE 'deltaSharing%' OR request_params['recipient_name'] <> '' THEN 'sharing' ELSE 'audit' END AS recorded_by
  FROM {{source "audit"}} a
  WHERE about_table IS NOT NULL OR activity = 'read'
  UNION ALL
  SELECT l.workspace_id, l.event_time, NULL, 'lineage', 'succeeded', 'read', l.about_table, l.created_by, NULL,
    'READ', NULL, NULL, 'lineage'
  FROM (
    SELECT DISTINCT workspace_id, event_time, lower(source_table_full_name) AS about_table, created_by
    FROM {{table "access.table_lineage"}} t
    WHERE source_table_full_name IS NOT NULL
  ) l
  LEFT JOIN (
    SELECT DISTINCT lower(request_params['table_full_name']) AS about_table, lower(user_identity.email) AS requesting_user,
      unix_seconds(event_time) DIV 3600 AS epoch_hour
    FROM {{history "access.audit"}} h
    WHERE action_name = 'generateTemporaryTableCredential' AND coalesce(response.status_code, 200) < 400
      AND event_date >= CAST({{from}} - INTERVAL 48 HOURS AS DATE) AND event_time < {{to}} + INTERVAL 1 HOUR
  ) credentials
    ON credentials.about_table = l.about_table AND credentials.requesting_user = lower(l.created_by)
    AND credentials.epoch_hour = unix_seconds(l.event_time) DIV 3600
  WHERE credentials.epoch_hour IS NULL
optional:
  access.table_lineage: Reads of views and federated tables are not counted.
dimensions:
  workspace_id: { sql: workspace_id, inventory: workspaces.workspace_id, description: The workspace that the request came from. }
  service: service_name
  action: { sql: action_name, description: "The audited action, or `lineage`." }
  outcome: { sql: outcome, values: [succeeded, denied, failed] }
  activity: { sql: activity, values: [read, lookup, grant, delete] }
  recorded_by:
    description: "`audit` is a storage credential, and `sharing` a read by the recipient of a share."
    sql: recorded_by
    values: [audit, sharing, lineage]
  table:
    description: The table's full name. A Delta Sharing event may have `*` for its catalog and schema, and then matches any.
    sql: about_table
    inherits: true
    abbreviated: true
    ignore_case: true
    pushdown: catalog
    inventory: tables.table
    lineage_only: table_type IN ('VIEW', 'METRIC_VIEW', 'FOREIGN')
  operation: { sql: operation, upper_case: true, description: READ or READ_WRITE. }
  user: { sql: requesting_user, personal: true, ignore_case: true, description: "Who read the table, or the recipient of a share." }
  by_person:
    description: Whether the reader is a person, as against a service principal, a recipient or the platform.
    sql: coalesce(requesting_user LIKE '%@%', false)
    type: boolean
  source_ip: { sql: source_ip_address, personal: true, description: Missing in lineage. }
  hour: { sql: '{{local_hour "event_time"}}', type: number, description: "0 to 23, in the project's time zone." }
  weekday:
    description: In the project's time zone.
    sql: '{{local_weekday "event_time"}}'
    values: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
measures:
  events: { count: "*" }
metrics:
  table_reads:
    description: Storage credentials issued for a table, queries of it through Delta Sharing, and further reads in lineage.
    value: events
    rows: activity = 'read' AND outcome = 'succeeded'
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [user]
    unrecorded: Only reads through Unity Catalog in this region are recorded, and an export may omit these events.
    caveat: >-
      Queries reuse credentials, and lineage holds only some reads of views and federated tables. Reads of cached results,
      and of storage outside Unity Catalog, may not be recorded.
