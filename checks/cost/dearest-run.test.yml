tests:
  - name: 30 against a mean of 15
    check: cost/dearest-run
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 3 } }
        - { <<: *usage, usage_start_time: 2027-03-04 10:00:00, usage_end_time: 2027-03-04 11:00:00, usage_quantity: 30, usage_metadata: { job_id: 7, job_run_id: 4 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 60, usage_metadata: { job_id: 7, job_run_id: 5 } }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 2 }

  - name: 160 against a mean of 40
    check: cost/dearest-run
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 3 } }
        - { <<: *usage, usage_start_time: 2027-03-04 10:00:00, usage_end_time: 2027-03-04 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 4 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 320, usage_metadata: { job_id: 7, job_run_id: 5 } }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 4 }

  - name: pennies make no outliers
    check: cost/dearest-run
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 4, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 5, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 0.02, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 0.02, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 0.02, usage_metadata: { job_id: 7, job_run_id: 3 } }
        - { <<: *usage, usage_start_time: 2027-03-04 10:00:00, usage_end_time: 2027-03-04 11:00:00, usage_quantity: 0.02, usage_metadata: { job_id: 7, job_run_id: 4 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 2, usage_metadata: { job_id: 7, job_run_id: 5 } }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 1 }

  - name: a window with no runs is not evaluated
    check: cost/dearest-run
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
