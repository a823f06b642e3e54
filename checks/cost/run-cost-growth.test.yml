tests:
  - name: twice as many runs at the same cost
    check: cost/run-cost-growth
    set: { min_rows: 1 }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-02-20 10:00:00, usage_end_time: 2027-02-20 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-06 10:00:00, usage_end_time: 2027-03-06 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 3 } }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 0 }

  - name: from 10 a run to 18
    check: cost/run-cost-growth
    set: { min_rows: 1 }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-02-20 10:00:00, usage_end_time: 2027-02-20 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 36, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 80 }

  - name: one run is too few to judge
    check: cost/run-cost-growth
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-02-20 10:00:00, period_end_time: 2027-02-20 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-02-20 10:00:00, usage_end_time: 2027-02-20 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-05 10:00:00, usage_end_time: 2027-03-05 11:00:00, usage_quantity: 36, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { status: inconclusive, reason: no_matching_rows }

  - name: a window with no runs is not evaluated
    check: cost/run-cost-growth
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
