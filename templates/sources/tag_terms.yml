source: tag_terms
description: The name and the value of every table tag and column tag, one to a row.
sql: |
  SELECT term FROM {{source "table_tag_terms"}} t
  UNION ALL
  SELECT term FROM {{source "column_tag_terms"}} c
dimensions:
  tag: "nullif({{normalize_tag \"term\"}}, '')"
