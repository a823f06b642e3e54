tests:
  - name: one missing, one extra and one of another type
    check: governance/schema-drift
    set:
      where: { table: prod.sales.orders }
      with: { columns: { id: bigint, amount: "decimal(18,4)", placed: date } }
    given: &estate
      information_schema.columns:
        - &id { table_catalog: prod, table_schema: sales, table_name: orders, column_name: id, full_data_type: bigint }
        - { <<: *id, column_name: amount, full_data_type: "decimal(18,2)" }
        - { <<: *id, column_name: Lines, full_data_type: "array<struct<sku:string,units:int>>" }
        - { <<: *id, table_name: returns, column_name: placed, full_data_type: date }
    expect: { status: fail, value: 3 }
  - name: case, spaces and a type's other names are no difference
    check: governance/schema-drift
    set:
      where: { table: Prod.Sales.Orders }
      with: { columns: { ID: LONG, amount: "NUMERIC(18, 2)", lines: "ARRAY<STRUCT<sku: STRING, units: INTEGER>>" } }
    given: *estate
    expect: { status: pass, value: 0 }
  - name: a table that is not there
    check: governance/schema-drift
    set: &absent
      where: { table: prod.sales.order }
      with: { columns: { id: bigint } }
    given: *estate
    expect: { status: inconclusive, reason: unknown_object }
  - name: one of two named tables is not there
    check: governance/schema-drift
    set:
      where: { table: [prod.sales.returns, prod.sales.refunds] }
      with: { columns: { placed: date } }
    given: *estate
    expect: { status: inconclusive, reason: unknown_object }
  - name: a caller who sees no columns
    check: governance/schema-drift
    set: *absent
    evidence: { information_schema.columns: empty }
    expect: { status: inconclusive, reason: not_visible }
