-- The all-purpose clusters, and the load of their daily session.
-- Planted: ml-sandbox never terminates and is nearly always idle, and finance-adhoc is on runtime 13.3.
SELECT * FROM (VALUES
  ('1001', '0101-shared',  'shared-analytics', 'platform',     'platform', 'prod', '16.4.x-scala2.12',        'USER_ISOLATION', 30, 2, 8, 10, 100, 3, 20),
  ('1002', '0102-sandbox', 'ml-sandbox',       'ml',           'product',  'dev',  '17.3.x-cpu-ml-scala2.13', 'SINGLE_USER',     0, 1, 4, 11, 240, 2, 88),
  ('1001', '0103-adhoc',   'finance-adhoc',    'finance-data', 'finance',  'prod', '13.3.x-scala2.12',        'USER_ISOLATION', 45, 1, 2,  9,  75, 2, 35)
) AS clusters(workspace_id, cluster_id, cluster_name, team, domain, environment, dbr_version, data_security_mode,
  auto_termination_minutes, min_workers, max_workers, start_hour, minutes, nodes, idle_percent)
