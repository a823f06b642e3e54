source: job_run_configurations
description: Each job run whose usage has all arrived, with the clusters or the serverless mode that it ran on.
time: ended_at
# `configuration` is compared with the text that `formatConfiguration` derives from a bundle.
sql: |
  SELECT r.workspace_id, r.job_id, r.ended_at, r.cost, c.configuration
  FROM {{source "job_run_costs"}} r
  JOIN (
    SELECT workspace_id, job_id, run_id, array_join(sort_array(collect_set(configuration)), ';') AS configuration
    FROM (
      SELECT u.workspace_id, u.usage_metadata.job_id AS job_id, u.usage_metadata.job_run_id AS run_id,
        CASE
          WHEN u.product_features.performance_target IS NOT NULL THEN concat('serverless ', u.product_features.performance_target)
          ELSE coalesce(concat(
            CAST(coalesce(CASE WHEN k.max_autoscale_workers > 0 THEN k.min_autoscale_workers END, k.worker_count, 0) AS STRING), '-',
            CAST(coalesce(nullif(k.max_autoscale_workers, 0), k.worker_count, 0) AS STRING), ' ',
            k.worker_node_type, ' ', coalesce(k.driver_node_type, k.worker_node_type), ' ',
            CASE WHEN u.product_features.is_photon OR contains(u.sku_name, 'PHOTON') THEN 'PHOTON' ELSE 'STANDARD' END), 'unrecorded')
        END AS configuration
      FROM {{history "billing.usage"}} u
      LEFT JOIN {{source "cluster_versions"}} k ON k.workspace_id = u.workspace_id AND k.cluster_id = u.usage_metadata.cluster_id
      WHERE u.usage_metadata.job_run_id IS NOT NULL AND u.usage_unit = 'DBU'
    ) usage_rows
    GROUP BY workspace_id, job_id, run_id
  ) c ON c.workspace_id = r.workspace_id AND c.job_id = r.job_id AND c.run_id = r.run_id
  WHERE r.billing = 'billed' AND r.unpriced_rows + r.ambiguous_rows = 0 AND coalesce(r.result_state, 'SUCCEEDED') = 'SUCCEEDED'
measures:
  spend: { sum: cost }
  min_cost: { min: cost }
  max_cost: { max: cost }
