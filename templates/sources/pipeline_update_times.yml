source: pipeline_update_times
description: The duration of each pipeline update that has ended. An update that only validates is excluded.
time: ended_at
sql: |
  SELECT u.* FROM {{source "pipeline_updates"}} u WHERE coalesce(u.update_type, '') <> 'VALIDATE'
measures:
  duration_ms: { sum: duration_ms }
