-- `since` and `until` are in days before the as-of time. Workspace 2001 is in another region: only billing knows it.
SELECT *, MAP {'team': team, 'domain': domain, 'environment': environment} AS tags
FROM (VALUES
  ('1001', '101', 'nightly-etl',                 'platform',     'platform',  'prod', 'classic',     'daily',    1,  95, 96, 430, 0),
  ('1001', '102', 'finance-close',               'finance-data', 'finance',   'prod', 'classic',     'weekdays', 4,  50, 210, 430, 0),
  ('1001', '103', 'ml-training',                 'ml',           'product',   'prod', 'classic',     'daily',    2, 130, 160, 430, 0),
  ('1001', '104', 'web-events',                  'web',          'product',   'prod', 'serverless',  'daily',    5,  35, 70, 430, 0),
  ('1001', '105', 'marketing-attribution',       'growth',       'marketing', 'prod', 'serverless',  'daily',    6,  25, 66, 430, 0),
  ('1001', '106', 'finance-extracts',            'finance-data', 'finance',   'prod', 'all_purpose', 'weekdays', 9,  20, 0, 430, 0),
  ('1001', '107', 'vendor-sync',                 'platform',     'platform',  'prod', 'classic',     'daily',    3,  15, 24, 430, 12),
  ('1001', '108', 'month-end-report',            'finance-data', 'finance',   'prod', 'classic',     'monthly',  7,  30, 60, 430, 0),
  ('1001', '109', 'legacy-export',               'platform',     'platform',  'prod', 'classic',     'daily',    0,  20, 20, 430, 75),
  ('1001', '110', 'holiday-campaign',            'growth',       'marketing', 'prod', 'serverless',  'daily',    8,  10, 20, 110, 90),
  ('1002', '101', 'feature-backfill',            'ml',           'product',   'dev',  'classic',     'by_hand', 13,  40, 45, 430, 0),
  ('1002', '201', 'web-events',                  'web',          'product',   'dev',  'serverless',  'daily',    7,  10, 24, 430, 0),
  ('1002', '202', '[dev engineer_1] nightly-etl', 'platform',    'platform',  'dev',  'classic',     'by_hand', 14,  30, 32, 430, 0),
  ('2001', '301', 'eu-orders-load',              'finance-data', 'finance',   'prod', 'classic',     'daily',    2,  45, 80, 430, 0)
) AS jobs(workspace_id, job_id, name, team, domain, environment, compute, cadence, start_hour, minutes, dbus_an_hour, since, until)
