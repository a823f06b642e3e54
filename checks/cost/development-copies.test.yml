tests:
  - name: a job that is merely called dev is no copy
    check: cost/development-copies
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, name: dev-tools }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 50, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { status: pass, value: 0 }

  - name: copies are known by the job's name, or else by the bill's
    check: cost/development-copies
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - { <<: *job, name: "[dev analyst_1] nightly" }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 8, job_run_id: 2, job_name: "[dev analyst_2] load" } }
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 80, usage_metadata: { job_id: 9, job_run_id: 3 } }
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 900 }
    expect: { status: fail, value: 20 }

  - name: a window with no jobs is not evaluated
    check: cost/development-copies
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
