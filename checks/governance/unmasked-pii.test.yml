tests:
  - name: one of two tagged columns has no mask
    check: governance/unmasked-pii
    given: &estate
      information_schema.tables:
        - { table_catalog: prod, table_schema: hr, table_name: pay, table_type: MANAGED }
      information_schema.columns:
        - &iban { table_catalog: prod, table_schema: hr, table_name: pay, column_name: iban }
        - &email { <<: *iban, column_name: email }
        - { <<: *iban, column_name: month }
      information_schema.column_tags:
        - { catalog_name: prod, schema_name: hr, table_name: pay, column_name: iban, tag_name: pii }
        - { catalog_name: prod, schema_name: hr, table_name: pay, column_name: email, tag_name: class.email_address }
      information_schema.column_masks: [*iban]
    expect:
      status: warn
      groups:
        - { match: { table: prod.hr.pay }, status: warn, value: 1 }
  - name: both have one
    check: governance/unmasked-pii
    given:
      <<: *estate
      information_schema.column_masks: [*iban, *email]
    expect: { status: pass }
  - name: a caller who sees no columns
    check: governance/unmasked-pii
    evidence: { information_schema.columns: empty }
    expect: { status: inconclusive, reason: not_visible }
