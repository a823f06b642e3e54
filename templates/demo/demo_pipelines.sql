SELECT *, MAP {'team': team, 'domain': domain, 'environment': 'prod'} AS tags
FROM (VALUES
  ('1001', 'pl-orders', 'orders-ingest', 'platform', 'platform', false, 0, 25, 60),
  ('1001', 'pl-events', 'clickstream',   'web',      'product',  true,  4, 40, 54)
) AS pipelines(workspace_id, pipeline_id, name, team, domain, development, start_hour, minutes, dbus_an_hour)
