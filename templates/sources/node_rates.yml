source: node_rates
description: >-
  For each classic cluster with one node type, its cost and its node-minutes in the window. Their quotient is the rate
  of the node type, which no table records.
sql: |
  SELECT n.node_type, n.node_minutes, u.product, u.is_photon, u.cost
  FROM (
    SELECT workspace_id, cluster_id, max(node_type) AS node_type, count(*) AS node_minutes
    FROM {{table "compute.node_timeline"}} t
    WHERE start_time >= {{from}} AND start_time < {{to}}
    GROUP BY workspace_id, cluster_id
    HAVING min(node_type) = max(node_type)
  ) n
  JOIN (
    SELECT workspace_id, usage_metadata.cluster_id AS cluster_id, max(billing_origin_product) AS product,
      max(CASE WHEN product_features.is_photon OR contains(sku_name, 'PHOTON') THEN 1 ELSE 0 END) = 1 AS is_photon,
      sum(cost) AS cost
    FROM {{source "usage"}} b
    WHERE usage_start_time >= {{from}} AND usage_start_time < {{to}} AND usage_unit = 'DBU'
    GROUP BY workspace_id, usage_metadata.cluster_id
    HAVING count(cost) = count(*)
  ) u ON u.workspace_id = n.workspace_id AND u.cluster_id = n.cluster_id
measures:
  spend: { sum: cost }
  node_minutes: { sum: node_minutes }
