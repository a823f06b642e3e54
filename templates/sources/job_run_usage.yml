source: job_run_usage
description: >-
  The usage of each job run that has ended, by SKU and price, however long before the window it was billed. A run with
  no usage has one empty row. A run in another region has no timeline, and ends in the last hour that was billed to it.
time: ended_at
sql: |
  SELECT p.*, {{#if has_pricing}}{{contract_cost "p.quantity" "p.price"}} AS cost,
    CAST(p.quantity AS DECIMAL(24, 12)) * CAST(p.list_price AS DECIMAL(13, 8)) AS list_cost
    {{~else}}CAST(p.quantity AS DECIMAL(24, 12)) * CAST(p.price AS DECIMAL(13, 8)) AS cost{{/if}}
  FROM (
    SELECT r.workspace_id, r.job_id, r.run_id, r.result_state, r.started_at, u.sku_name, u.usage_unit, {{#if has_pricing}}u.price, u.list_price{{else}}p.price{{/if}},
      coalesce(r.ended_at, max(max(u.usage_start_time)) OVER (PARTITION BY r.workspace_id, r.job_id, r.run_id)) AS ended_at,
      max(u.usage_end_time) AS billed_through,
      sum(u.usage_quantity) AS quantity,
      count(u.usage_start_time) AS usage_rows,
      count(CASE WHEN {{#if has_pricing}}u{{else}}p{{/if}}.price IS NULL AND coalesce(u.sku_name, '') NOT IN ({{unpriced_skus}}) THEN u.usage_start_time END) AS unpriced_rows,
      count(CASE WHEN {{#if has_pricing}}u{{else}}p{{/if}}.price_matches > 1 THEN 1 END) AS ambiguous_rows,
      max(u.usage_metadata.job_name) AS billed_name,
      max_by(u.custom_tags, u.usage_quantity) AS billed_tags
    FROM (
      SELECT workspace_id, job_id, run_id, result_state, started_at, ended_at FROM {{source "job_runs"}} t
      UNION ALL
      SELECT workspace_id, job_id, run_id, NULL, NULL, NULL FROM (
        SELECT workspace_id, usage_metadata.job_id AS job_id, usage_metadata.job_run_id AS run_id
        FROM {{table "billing.usage"}} b WHERE usage_metadata.job_run_id IS NOT NULL
        EXCEPT
        SELECT workspace_id, job_id, run_id FROM {{history "lakeflow.job_run_timeline"}} t
      ) elsewhere
    ) r
    LEFT JOIN {{#if has_pricing}}{{contract_usage "history"}}{{else}}{{history "billing.usage"}}{{/if}} u
      ON u.workspace_id = r.workspace_id AND u.usage_metadata.job_id = r.job_id AND u.usage_metadata.job_run_id = r.run_id
    {{#unless has_pricing}}
    LEFT JOIN {{source "prices"}} p
      ON u.cloud = p.cloud AND u.sku_name = p.sku_name AND u.usage_unit = p.usage_unit
      AND p.valid_from <= u.usage_end_time AND u.usage_end_time < p.valid_to
    {{/unless}}
    GROUP BY r.workspace_id, r.job_id, r.run_id, r.result_state, r.started_at, r.ended_at, u.sku_name, u.usage_unit, {{#if has_pricing}}u.price, u.list_price{{else}}p.price{{/if}}
  ) p
  WHERE p.ended_at < {{to}}
measures:
  spend: { sum: cost }
  quantity: { sum: quantity }
  unpriced: { sum: unpriced_rows }
