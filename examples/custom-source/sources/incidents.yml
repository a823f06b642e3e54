# yaml-language-server: $schema=../../../schemas/sources.schema.json
source: incidents
description: Closed incidents, with duplicates left out.
time: closed_at
sql: |
  SELECT i.*, unix_seconds(closed_at) - unix_seconds(opened_at) AS seconds_open
  FROM {{table "ops.platform.incidents"}} i
  WHERE coalesce(resolution, '') <> 'duplicate'
dimensions:
  team: team
  priority: { sql: priority, type: number }
measures:
  incidents: { count: "*" }
  time_open: { sum: seconds_open }
metrics:
  time_to_resolve:
    description: The mean time from opening an incident to closing it.
    ratio: [time_open, incidents]
    divide_by: 3600
    unit: hours
