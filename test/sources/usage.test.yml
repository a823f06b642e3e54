tests:
  - name: the effective price counts, not the default
    check: { metric: cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
        - { <<: *price, sku_name: PROMO, pricing: { default: 9, effective_list: { default: 2 } } }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, sku_name: PROMO }
    expect: { value: 20 }

  - name: other clouds, currencies and units have prices of their own
    check: { metric: cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
        - { <<: *price, cloud: AZURE, pricing: { effective_list: { default: 3 } } }
        - { <<: *price, currency_code: EUR, pricing: { effective_list: { default: 7 } } }
        - { <<: *price, usage_unit: GB, pricing: { effective_list: { default: 0.1 } } }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, cloud: AZURE }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, usage_unit: GB }
    expect: { status: pass, value: 36 }

  - name: usage that ends as the price changes takes the new price
    check: { metric: cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - { <<: *price, price_end_time: 2027-03-10 11:00:00 }
        - { <<: *price, price_start_time: 2027-03-10 11:00:00, pricing: { effective_list: { default: 2 } } }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 09:00:00, usage_end_time: 2027-03-10 10:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
    expect: { status: pass, value: 25 }

  - name: a retraction cancels its original, and the restatement stands
    check: { metric: cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 100, record_type: ORIGINAL }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: -100, record_type: RETRACTION }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 30, record_type: RESTATEMENT }
    expect: { value: 15 }

  - name: unpriced usage is a gap, not a zero
    check: { metric: cost, window: 30d, expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, sku_name: NEW }
    expect: { status: inconclusive, reason: unpriced_usage, message: NEW }

  - name: a free SKU is no gap
    check: { metric: cost, window: 30d, expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, sku_name: GENIE_FREE_USAGE }
    expect: { status: pass, value: 5 }

  - name: overlapping prices that differ are ambiguous
    check: { metric: cost, window: 30d, expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
        - { <<: *price, price_start_time: 2027-01-01 00:00:00, pricing: { effective_list: { default: 2 } } }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
    expect: { status: inconclusive, reason: ambiguous_price }

  - name: a price listed twice is paid once
    check: { metric: cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
    expect: { status: pass, value: 5 }

  - name: other units are not DBUs
    check: { metric: dbus, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 700, usage_unit: DSU }
    expect: { value: 10 }

  - name: a service under the jobs SKU is not a job
    check: { metric: cost, where: { product: JOBS }, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, billing_origin_product: JOBS }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 70, billing_origin_product: PREDICTIVE_OPTIMIZATION }
    expect: { value: 5 }

  - name: versions do not multiply spend, ids are per workspace, and another region's job survives
    check: { metric: cost, by: [job], window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, name: first }
        - { <<: *job, change_time: 2026-07-01 00:00:00 }
        - { <<: *job, workspace_id: 2, name: other }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1, job_name: first } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 }, workspace_id: 2 }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 40, usage_metadata: { job_id: 7, job_run_id: 1, job_name: abroad }, workspace_id: 3 }
    expect:
      group_count: 3
      groups:
        - { match: { job: nightly }, value: 5 }
        - { match: { job: other }, value: 10 }
        - { match: { job: abroad }, value: 20 }

  - name: a deleted job keeps its name
    check: { metric: cost, where: { job_name: nightly }, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
        - { <<: *job, change_time: 2026-07-01 00:00:00, delete_time: 2026-07-01 00:00:00 }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { value: 5 }

  - name: a workload is named by billing alone
    check: { metric: cost, by: [workload], window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1, job_name: nightly } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, usage_metadata: { dlt_pipeline_id: p1, cluster_id: c1 } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 40, usage_metadata: { cluster_id: c2 } }
    expect:
      group_count: 3
      groups:
        - { match: { workload: job nightly }, value: 5 }
        - { match: { workload: pipeline p1 }, value: 10 }
        - { match: { workload: cluster c2 }, value: 20 }
