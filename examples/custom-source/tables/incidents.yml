# yaml-language-server: $schema=../../../schemas/tables.schema.json
tables:
  - table: ops.platform.incidents
    description: One closed incident, loaded each night from the ticket system.
    kind: events
    retention_days: 730
    lag_hours: 24
    time_column: closed_at
    columns:
      incident_id: STRING
      team: STRING
      priority: INT
      opened_at: TIMESTAMP
      closed_at: TIMESTAMP
      resolution: STRING
