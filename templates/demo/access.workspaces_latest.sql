SELECT 'acme' AS account_id, workspace_id, workspace_name, 'https://' || workspace_name || '.example.com' AS workspace_url,
  date_trunc('day', getvariable('as_of')) - INTERVAL 3 YEAR AS create_time, 'RUNNING' AS status
FROM (VALUES ('1001', 'acme-prod'), ('1002', 'acme-dev'), ('2001', 'acme-eu')) AS workspaces(workspace_id, workspace_name)
