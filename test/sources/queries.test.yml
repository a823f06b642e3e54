x-query: &query { workspace_id: 1, compute: { type: WAREHOUSE, warehouse_id: w1 }, start_time: 2027-03-15 10:00:00, execution_status: FINISHED }

tests:
  - name: lakegate's own statements are left out
    check: { metric: query_count, window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "/* lakegate */ SELECT 1" }
        - { <<: *query, statement_text: "SELECT * FROM lakegate.results" }
        - { <<: *query, statement_text: <REDACTED>, client_application: NodejsDatabricksSqlConnector (lakegate) }
        - { <<: *query }
    expect: { value: 2 }

  - name: durations add up, and their mean is over the statements that have one
    check: { metric: query_time_avg, window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, total_duration_ms: 1500 }
        - { <<: *query, total_duration_ms: 3000 }
        - { <<: *query }
    expect: { value: 2.25 }

  - name: time is in seconds
    check: { metric: query_time, window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, total_duration_ms: 1500 }
        - { <<: *query, total_duration_ms: 3000 }
    expect: { value: 4.5 }

  - name: a count needs no text
    check: { metric: query_count, window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "<REDACTED>" }
    expect: { status: pass, value: 1 }

  - name: redacted text cannot show that a statement was not run
    check: { metric: query_count, where: { statement: { like: "DROP%" } }, window: 7d, expect: { equals: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "<REDACTED>" }
        - { <<: *query, statement_text: "SELECT 1" }
    expect: { status: inconclusive, reason: not_visible }

  - name: nor can text that a customer-managed key leaves empty
    check: { metric: query_count, where: { statement: { like: "DROP%" } }, window: 7d, expect: { equals: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "" }
    expect: { status: inconclusive, reason: not_visible }

  - name: literals, comments, spacing and the length of a list do not split a group
    check: { metric: query_count, by: [statement], window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "SELECT c1 FROM t2 WHERE a IN (1, 2.5, 3e4) AND b = 'x'" }
        - { <<: *query, statement_text: "/* it's dbt */ SELECT c1\n  FROM t2 -- don't\n WHERE a IN (7) AND b = \"y\"\r\n" }
        - { <<: *query, statement_text: "INSERT INTO t VALUES (1, 'a'), (2, 'b')" }
        - { <<: *query, statement_text: "INSERT INTO t VALUES (3, 'c')" }
    expect:
      status: pass
      group_count: 2
      groups:
        - { match: { statement: "SELECT c1 FROM t2 WHERE a IN (?) AND b = ?" }, status: pass, value: 2 }
        - { match: { statement: "INSERT INTO t VALUES (?)" }, status: pass, value: 2 }

  - name: no way of quoting lets a secret through
    check: { metric: query_count, by: [statement], window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "SELECT 'it\\'s secret'" }
        - { <<: *query, statement_text: "SELECT 'it''s -- secret'" }
        - { <<: *query, statement_text: "SELECT 'cut off secret\n" }
        - { <<: *query, statement_text: "SELECT \"\"\"a \"secret\" b\"\"\"" }
        - { <<: *query, statement_text: "SELECT $$ secret $$" }
        - { <<: *query, statement_text: "SELECT r'C:\\', 'secret'" }
        - { <<: *query, statement_text: "SELECT `owner's` FROM t WHERE a = 'secret'" }
        - { <<: *query, statement_text: "set fs.azure.account.key = secret==" }
        - { <<: *query, statement_text: "# don't\nlogin('secret')" }
    expect:
      status: pass
      group_count: 4
      groups:
        - { match: { statement: "SELECT ?" }, status: pass, value: 6 }
        - { match: { statement: "SELECT `owner?s` FROM t WHERE a = ?" }, status: pass, value: 1 }
        - { match: { statement: "set fs.azure.account.key = ?" }, status: pass, value: 1 }
        - { match: { statement: "login(?)" }, status: pass, value: 1 }

  - name: a path loses its query string before it is grouped
    check: { metric: query_count, by: [statement], window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "SELECT * FROM csv.`s3://raw/my files?key=first` WHERE a = 'x'" }
        - { <<: *query, statement_text: "SELECT * FROM csv.`s3://raw/my files?key=second` WHERE a = 'y'" }
        - { <<: *query, statement_text: "%sh curl https://store.example/in?key=third | head" }
    expect:
      status: pass
      group_count: 2
      groups:
        - { match: { statement: "SELECT * FROM csv.`s3://raw/my files` WHERE a = ?" }, status: pass, value: 2 }
        - { match: { statement: "%sh curl https://store.example/in | head" }, status: pass, value: 1 }

  - name: long statements that begin alike stay apart
    check: { metric: query_count, by: [statement], window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "SELECT column_0, column_1, column_2, column_3, column_4, column_5, column_6, column_7, column_8, column_9, column_10, column_11, column_12, column_13, column_14, column_15, column_16, column_17, column_18, column_19 FROM a" }
        - { <<: *query, statement_text: "SELECT column_0, column_1, column_2, column_3, column_4, column_5, column_6, column_7, column_8, column_9, column_10, column_11, column_12, column_13, column_14, column_15, column_16, column_17, column_18, column_19 FROM b" }
    expect: { status: pass, group_count: 2 }

  - name: a filter sees the literals that the group hides
    check: { metric: query_count, by: [statement], where: { statement: { like: "%region = 'EU'%" } }, window: 7d, expect: { at_least: 0 } }
    given:
      query.history:
        - { <<: *query, statement_text: "SELECT a FROM t WHERE region = 'EU'" }
        - { <<: *query, statement_text: "SELECT a FROM t WHERE region = 'US'" }
    expect:
      status: pass
      group_count: 1
      groups:
        - { match: { statement: "SELECT a FROM t WHERE region = ?" }, status: pass, value: 1 }
