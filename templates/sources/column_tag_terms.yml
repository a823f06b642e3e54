source: column_tag_terms
description: The name and the value of every column tag, one to a row.
sql: |
  SELECT explode(array(tag_name, tag_value)) AS term FROM {{table "information_schema.column_tags"}}
dimensions:
  tag: "nullif({{normalize_tag \"term\"}}, '')"
