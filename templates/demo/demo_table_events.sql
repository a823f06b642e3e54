-- Each flow runs daily for ten weeks back, and every fourth day before that. `columns` is "source>target" pairs.
-- Customers and segments feed each other, which is a cycle. Planted: orders_v1 is deprecated and still read, an
-- e-mail address flows into audiences.contact, and nothing reads campaign_scores.
SELECT flows.*, day + to_minutes(hour * 60 + CAST(hash(day, entity_id, actor) % 50 AS INTEGER)) AS event_time,
  md5(concat(day, entity_id, actor, target)) AS event_id,
  CASE WHEN actor = 'etl' THEN '00000000-0000-4000-8000-000000000e71' ELSE actor || '@example.com' END AS identity
FROM (VALUES
  ('PIPELINE',     'pl-orders',      'etl',       0, NULL,                         'prod.raw.orders',                ''),
  ('PIPELINE',     'pl-events',      'etl',       4, NULL,                         'prod.raw.events',                ''),
  ('JOB',          '101',            'etl',       1, 'prod.raw.orders',            'prod.sales.orders',              'order_id>order_id customer_id>customer_id amount>amount ordered_at>ordered_at'),
  ('JOB',          '101',            'etl',       1, 'prod.sales.orders',          'prod.sales.orders',              'order_id>order_id'),
  ('JOB',          '101',            'etl',       1, 'prod.raw.customers',         'prod.sales.customers',           'customer_id>customer_id email>email country>country'),
  ('JOB',          '101',            'etl',       1, 'prod.marketing.segments',    'prod.sales.customers',           'segment>segment'),
  ('JOB',          '103',            'etl',       2, 'prod.sales.customers',       'prod.marketing.segments',        'customer_id>customer_id segment>segment'),
  ('JOB',          '102',            'etl',       4, 'prod.sales.orders',          'prod.finance.revenue',           'amount>amount ordered_at>day'),
  ('JOB',          '102',            'etl',       4, 'prod.finance.revenue',       'prod.finance.margins',           'amount>margin day>month'),
  ('JOB',          '102',            'etl',       4, 'prod.finance.payroll',       'prod.finance.margins',           'gross>margin'),
  ('JOB',          '105',            'etl',       6, 'prod.sales.orders_v1',       'prod.marketing.attribution',     'order_id>order_id amount>amount'),
  ('JOB',          '105',            'etl',       6, 'prod.raw.events',            'prod.marketing.attribution',     'page>campaign'),
  ('JOB',          '105',            'etl',       6, 'prod.marketing.attribution', 'prod.marketing.campaign_scores', 'campaign>campaign amount>score'),
  ('NOTEBOOK',     'nb-audiences',   'analyst-2', 10, 'prod.sales.customers',      'prod.marketing.audiences',       'customer_id>customer_id email>contact'),
  (NULL,           NULL,             'analyst-2', 11, 'prod.marketing.audiences',  NULL,                             'contact'),
  ('DASHBOARD_V3', 'dash-sales',     'analyst-1', 8, 'prod.sales.orders',          'prod.sales.daily_orders',        'amount>amount ordered_at>day'),
  ('DASHBOARD_V3', 'dash-sales',     'analyst-1', 8, 'prod.sales.daily_orders',    NULL,                             'day amount'),
  ('DASHBOARD_V3', 'dash-revenue',   'analyst-1', 9, 'prod.finance.revenue',       NULL,                             'day amount'),
  ('DASHBOARD_V3', 'dash-revenue',   'analyst-3', 14, 'prod.finance.revenue',      NULL,                             'day amount'),
  ('DASHBOARD_V3', 'dash-revenue',   'analyst-3', 14, 'prod.finance.margins',      NULL,                             'month margin'),
  ('DBSQL_QUERY',  'query-refunds',  'analyst-1', 13, 'prod.sales.orders_v1',      NULL,                             'amount'),
  ('JOB',          '106',            'etl',       9, 'prod.finance.revenue',       NULL,                             'day amount'),
  (NULL,           NULL,             'analyst-3', 15, 'prod.finance.payroll',      NULL,                             'gross'),
  (NULL,           NULL,             'engineer-1', 12, 'prod.sales.orders',        NULL,                             'order_id amount')
) AS flows(entity_type, entity_id, actor, hour, source, target, columns),
  (SELECT date_trunc('day', getvariable('as_of')) - to_days(CAST(n AS INTEGER)) AS day FROM range(369) AS days(n) WHERE n <= 70 OR n % 4 = 0)
WHERE event_time <= getvariable('as_of') - INTERVAL 1 HOUR
