source: job_changes
description: >-
  Each change of a job's definition or of its job clusters, by setting. Clusters are compared between the UTC days on
  which the job ran. A new version of the definition in which no compared setting differs is one row with no setting.
time: change_time
# Each run gets new clusters, named job-ID-run-ID. A job can have several, so a day's value is the set of their values.
sql: |
  SELECT workspace_id, job_id, change_time, object, setting, settings_before[setting] AS was, settings[setting] AS became
  FROM (
    SELECT *, filter(map_keys(settings), candidate -> settings_before[candidate] IS DISTINCT FROM settings[candidate]) AS changed
    FROM (
      SELECT *, lag(settings) OVER (PARTITION BY workspace_id, job_id, object ORDER BY change_time) AS settings_before
      FROM (
        SELECT j.workspace_id, j.job_id, j.change_time, 'definition' AS object,
          map(
            'name', j.name,
            'trigger_type', j.trigger_type,
            'schedule', coalesce(j.trigger.schedule.quartz_cron_expression,
              concat('every ', CAST(j.trigger.periodic.`interval` AS STRING), ' ', j.trigger.periodic.units)),
            'paused', CAST(j.paused AS STRING),
            'timeout_seconds', CAST(j.timeout_seconds AS STRING),
            'deleted', CAST(j.delete_time IS NOT NULL AS STRING)
          ) AS settings
        FROM {{history "lakeflow.jobs"}} j
        UNION ALL
        SELECT workspace_id, job_id, min(create_time), 'cluster',
          map(
            'workers', array_join(sort_array(collect_set(workers)), ', '),
            'worker_node_type', array_join(sort_array(collect_set(worker_node_type)), ', '),
            'driver_node_type', array_join(sort_array(collect_set(driver_node_type)), ', '),
            'dbr_version', array_join(sort_array(collect_set(dbr_version)), ', ')
          )
        FROM (
          SELECT c.workspace_id, regexp_extract(c.cluster_name, '^job-([0-9]+)', 1) AS job_id, c.create_time,
            unix_seconds(c.create_time) DIV 86400 AS epoch_day, c.worker_node_type, c.driver_node_type, c.dbr_version,
            CASE WHEN c.max_autoscale_workers > 0
              THEN concat(CAST(c.min_autoscale_workers AS STRING), '-', CAST(c.max_autoscale_workers AS STRING))
              ELSE CAST(c.worker_count AS STRING) END AS workers
          FROM {{history "compute.clusters"}} c
          WHERE c.cluster_name RLIKE '^job-[0-9]+-run-[0-9]'
        ) job_clusters
        GROUP BY workspace_id, job_id, epoch_day
      ) versions
    ) pairs
    WHERE settings_before IS NOT NULL
  ) compared
  LATERAL VIEW OUTER explode(changed) names AS setting
  WHERE setting IS NOT NULL OR object = 'definition'
optional:
  compute.clusters: Changes of job clusters are not shown.
dimensions:
  workspace_id: workspace_id
  job_id: job_id
  object: { sql: object, values: [definition, cluster] }
  setting:
    sql: setting
    values: [name, trigger_type, schedule, paused, timeout_seconds, deleted, workers, worker_node_type, driver_node_type, dbr_version]
  was: { sql: was, description: The value before the change. }
  became: { sql: became, description: The value after the change. }
  changed_at: { sql: unix_seconds(change_time), type: number, description: In seconds since the epoch. }
measures:
  changes: { count: "*" }
metrics:
  job_setting_changes:
    description: Changes of a job's definition or job clusters, one for each setting.
    value: changes
    unit: count
    partial: lower_bound
    empty: none_recorded
    contributors: [job_id, setting]
