-- Usage outside job runs and pipeline updates. `weekend_share` scales Saturdays and Sundays.
-- Planted: the untagged support-bot endpoint has tripled in the last week.
SELECT w.* EXCLUDE (hours, quantity), d.days_ago, d.day + to_hours(h.hour) AS usage_start_time,
  w.quantity * (90 + (hash(w.sku_name, w.resource, d.day, h.hour) % 21)::INTEGER) / 100
    * CASE WHEN d.weekend THEN w.weekend_share ELSE 1 END
    * CASE WHEN w.resource = 'support-bot' AND d.days_ago <= 7 THEN 3 ELSE 1 END AS quantity
FROM (VALUES
  ('1001', 'ALL_PURPOSE',             'PREMIUM_ALL_PURPOSE_COMPUTE',     'DBU', '0101-shared',  NULL,           NULL,        NULL,   [10, 14], 30, 0),
  ('1002', 'ALL_PURPOSE',             'PREMIUM_ALL_PURPOSE_COMPUTE',     'DBU', '0102-sandbox', 'ml',           'product',   'dev',  [11, 15], 18, 0.2),
  ('1001', 'ALL_PURPOSE',             'PREMIUM_ALL_PURPOSE_COMPUTE',     'DBU', '0103-adhoc',   'finance-data', 'finance',   'prod', [9],      24, 0),
  ('1001', 'SQL',                     'PREMIUM_SERVERLESS_SQL_COMPUTE',  'DBU', 'wh-bi',        'growth',       'marketing', 'prod', [8, 13],  32, 0.3),
  ('1001', 'SQL',                     'PREMIUM_SQL_PRO_COMPUTE',         'DBU', 'wh-adhoc',     'finance-data', 'finance',   'prod', [10, 15], 28, 0),
  ('1002', 'SQL',                     'PREMIUM_SERVERLESS_SQL_COMPUTE',  'DBU', 'wh-dev',       'platform',     'platform',  'dev',  [14],     10, 0),
  ('2001', 'SQL',                     'PREMIUM_SQL_PRO_COMPUTE',         'DBU', 'wh-eu',        'finance-data', 'finance',   'prod', [8],      22, 0),
  ('1001', 'MODEL_SERVING',           'PREMIUM_SERVERLESS_REAL_TIME_INFERENCE', 'DBU', 'support-bot', NULL,     NULL,        NULL,   [12],    240, 1),
  ('1001', 'PREDICTIVE_OPTIMIZATION', 'PREMIUM_JOBS_SERVERLESS_COMPUTE', 'DBU', NULL,           NULL,           NULL,        NULL,   [3],      12, 1),
  ('1001', 'DATA_QUALITY_MONITORING', 'PREMIUM_JOBS_SERVERLESS_COMPUTE', 'DBU', NULL,           NULL,           NULL,        NULL,   [6],       6, 1),
  ('1001', 'DEFAULT_STORAGE',         'PREMIUM_DATABRICKS_STORAGE',      'DSU', NULL,           'platform',     'platform',  'prod', [23],    150, 1),
  ('1001', 'NETWORKING',              'INTERNET_EGRESS',                 'GB',  NULL,           NULL,           NULL,        NULL,   [18],     20, 1),
  ('1001', 'GENIE',                   'GENIE_FREE_USAGE',                'DBU', NULL,           NULL,           NULL,        NULL,   [11],      4, 0)
) AS w(workspace_id, product, sku_name, usage_unit, resource, team, domain, environment, hours, quantity, weekend_share),
  unnest(w.hours) AS h(hour), demo_billing_days d
WHERE NOT d.weekend OR w.weekend_share > 0
