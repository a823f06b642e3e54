-- `columns` is "name type" pairs; the first column of a keyed table is its primary key.
SELECT *, string_split(full_name, '.') AS parts
FROM (VALUES
  ('prod.raw.orders',                'STREAMING_TABLE', 'platform',     'platform',  false, 'Orders as the shop sends them.',     'order_id bigint; customer_id bigint; amount decimal(18,2); ordered_at timestamp'),
  ('prod.raw.customers',             'MANAGED',         'platform',     'platform',  true,  'Customers as the shop sends them.',  'customer_id bigint; email string; country string'),
  ('prod.raw.events',                'STREAMING_TABLE', 'web',          'product',   false, 'Clicks and page views.',             'event_id string; customer_id bigint; page string; seen_at timestamp'),
  ('prod.sales.orders',              'MANAGED',         'platform',     'platform',  true,  'One row an order, cleaned.',         'order_id bigint; customer_id bigint; amount decimal(18,2); ordered_at timestamp'),
  ('prod.sales.orders_v1',           'MANAGED',         'platform',     'platform',  true,  'Replaced by prod.sales.orders.',     'order_id bigint; amount double'),
  ('prod.sales.customers',           'MANAGED',         'platform',     'platform',  true,  'One row a customer.',                'customer_id bigint; email string; country string; segment string'),
  ('prod.sales.daily_orders',        'VIEW',            'platform',     'platform',  false, 'Order totals by day.',               'day date; amount decimal(28,2)'),
  ('prod.finance.revenue',           'MANAGED',         'finance-data', 'finance',   true,  'Recognised revenue by day.',         'day date; amount decimal(18,2)'),
  ('prod.finance.payroll',           'MANAGED',         'finance-data', 'finance',   true,  'Monthly pay by employee.',           'employee_id bigint; iban string; gross decimal(18,2)'),
  ('prod.finance.margins',           'MANAGED',         'finance-data', 'finance',   true,  'Revenue less pay, by month.',        'month date; margin decimal(18,2)'),
  ('prod.marketing.attribution',     'MANAGED',         'growth',       'marketing', true,  'Orders by the campaign that won.',   'order_id bigint; campaign string; amount decimal(18,2)'),
  ('prod.marketing.segments',        'MANAGED',         'ml',           'product',   true,  'The segment of each customer.',      'customer_id bigint; segment string'),
  ('prod.marketing.audiences',       'MANAGED',         'analyst-2@example.com', 'marketing', true, 'Whom the next campaign goes to.', 'customer_id bigint; contact string'),
  ('prod.marketing.campaign_scores', 'MANAGED',         'growth',       'marketing', true,  NULL,                                 'campaign string; score double'),
  ('dev.raw.orders',                 'MANAGED',         'platform',     'platform',  false, 'A sample of prod.raw.orders.',       'order_id bigint; amount decimal(18,2)'),
  ('dev.sales.orders',               'MANAGED',         'platform',     'platform',  true,  NULL,                                 'order_id bigint; amount decimal(18,2)'),
  ('dev.sales.orders_copy',          'MANAGED',         'platform',     'platform',  true,  NULL,                                 'order_id bigint; amount decimal(18,2)'),
  ('dev.marketing.features',         'MANAGED',         'ml',           'product',   true,  'Inputs of the segment model.',       'customer_id bigint; orders_90d int'),
  ('dev.marketing.features_v2',      'MANAGED',         'ml',           'product',   true,  NULL,                                 'customer_id bigint; orders_30d int')
) AS tables(full_name, table_type, owner, domain, keyed, comment, columns)
