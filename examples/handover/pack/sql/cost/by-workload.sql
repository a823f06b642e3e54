-- cost, as of 2026-11-20T09:00:00Z (compiled for synthetic data)
-- current: from 2026-10-20T00:00:00Z up to 2026-11-19T00:00:00Z
-- cost, in USD
-- result = value of current
-- ambiguous above 0 means ambiguous_price
-- unpriced above 0 means unpriced_usage
/* lakegate */
SELECT
  CASE ask
    WHEN 'current' THEN coalesce(spend, 0)
  END AS value, *
FROM (
WITH rolled AS (
  SELECT
    price AS g0,
    (CASE WHEN (coalesce(concat('job ', usage_metadata.job_id), concat('pipeline ', usage_metadata.dlt_pipeline_id), concat('warehouse ', usage_metadata.warehouse_id), concat('endpoint ', usage_metadata.endpoint_name), concat('app ', usage_metadata.app_name), concat('cluster ', usage_metadata.cluster_id), concat('notebook ', usage_metadata.notebook_id))) IS NOT NULL THEN workspace_id END) AS g1,
    (coalesce(concat('job ', usage_metadata.job_id), concat('pipeline ', usage_metadata.dlt_pipeline_id), concat('warehouse ', usage_metadata.warehouse_id), concat('endpoint ', usage_metadata.endpoint_name), concat('app ', usage_metadata.app_name), concat('cluster ', usage_metadata.cluster_id), concat('notebook ', usage_metadata.notebook_id))) AS g2,
    (concat('job ', usage_metadata.job_name)) AS g3,
    count(*) AS p0,
    sum(usage_quantity) AS p1,
    count(CASE WHEN price_matches > 1 THEN 1 END) AS p2,
    count(CASE WHEN price IS NULL AND coalesce(sku_name, '') NOT IN ('GENIE_FREE_USAGE', 'LAKEFLOW_CONNECT_FREE_USAGE') THEN 1 END) AS p3
  FROM (
SELECT u.*, p.price, p.price_matches,
  CAST(u.usage_quantity AS DECIMAL(24, 12)) * CAST(p.price AS DECIMAL(13, 8)) AS cost
FROM (SELECT * FROM system.billing.usage WHERE usage_date BETWEEN DATE '2026-10-19' AND DATE '2026-11-20' AND usage_start_time >= TIMESTAMP '2026-10-20 00:00:00+00:00' AND usage_start_time < TIMESTAMP '2026-11-19 00:00:00+00:00') u
LEFT JOIN (
SELECT e.cloud, e.sku_name, e.usage_unit, e.valid_from, e.valid_to,
  min(p.pricing.effective_list.default) AS price,
  count(DISTINCT p.pricing.effective_list.default) AS price_matches
FROM (
  SELECT cloud, sku_name, usage_unit, edge AS valid_from,
    lead(edge) OVER (PARTITION BY cloud, sku_name, usage_unit ORDER BY edge) AS valid_to
  FROM (
    SELECT cloud, sku_name, usage_unit, price_start_time AS edge FROM system.billing.list_prices
    UNION
    SELECT cloud, sku_name, usage_unit, coalesce(price_end_time, TIMESTAMP '9999-01-01 00:00:00+00:00')
    FROM system.billing.list_prices
  ) edges
) e
JOIN system.billing.list_prices p
  ON p.cloud = e.cloud AND p.sku_name = e.sku_name AND p.usage_unit = e.usage_unit
  AND p.price_start_time <= e.valid_from AND (p.price_end_time IS NULL OR e.valid_from < p.price_end_time)
WHERE p.currency_code = 'USD' AND e.valid_to IS NOT NULL
GROUP BY e.cloud, e.sku_name, e.usage_unit, e.valid_from, e.valid_to
) p
  ON u.cloud = p.cloud AND u.sku_name = p.sku_name AND u.usage_unit = p.usage_unit
  AND p.valid_from <= u.usage_end_time AND u.usage_end_time < p.valid_to
) source_rows
  WHERE usage_start_time >= TIMESTAMP '2026-10-20 00:00:00+00:00' AND usage_start_time < TIMESTAMP '2026-11-19 00:00:00+00:00'
  GROUP BY 1, 2, 3, 4
),
shaped AS (
  SELECT rolled.*, shape,
    CAST(g1 AS STRING) AS key0,
    CAST(g2 AS STRING) AS key1,
    CAST(g3 AS STRING) AS label0
  FROM rolled CROSS JOIN VALUES (0) AS shapes(shape)
),
regrouped AS (
  SELECT ask, key0, key1, max(label0) AS label0, sum(p0) AS row_count,
    CAST(sum(CAST(p1 AS DECIMAL(18, 6)) * CAST(g0 AS DECIMAL(19, 12))) AS DECIMAL(37, 24)) + CAST(sum(CAST(CAST(p1 AS DECIMAL(30, 18)) - CAST(p1 AS DECIMAL(18, 6)) AS DECIMAL(18, 18)) * CAST(g0 AS DECIMAL(19, 12))) AS DECIMAL(37, 24)) AS t0,
    sum(p2) AS t1,
    sum(p3) AS t2
  FROM shaped
  JOIN VALUES
    ('current', 0, 0, 1)
    AS asks(ask, ask_shape, from_segment, to_segment)
    ON shape = ask_shape AND 0 >= from_segment AND 0 < to_segment
  GROUP BY ask, key0, key1
)
SELECT ask, group_count, row_count, key0 AS workload_scope, key1 AS workload_key, label0 AS workload, t0 AS spend, t1 AS ambiguous, t2 AS unpriced
FROM (
  SELECT *, count(*) OVER (PARTITION BY ask) AS group_count, row_number() OVER (PARTITION BY ask ORDER BY key0) AS place
  FROM regrouped
) counted
WHERE group_count <= 100000 OR place = 1
) measured;
