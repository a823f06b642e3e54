source: query_history
description: Ended statements other than lakegate's own.
sql: |
  SELECT q.*, q.compute.warehouse_id AS warehouse_id,
    coalesce(q.statement_text, '') IN ('', '<REDACTED>', '<Redacted>') AS text_hidden
  FROM {{table "query.history"}} q
  WHERE NOT contains(lower(coalesce(q.client_application, '')), 'lakegate')
    AND NOT startswith(coalesce(q.statement_text, ''), '/* lakegate */')
