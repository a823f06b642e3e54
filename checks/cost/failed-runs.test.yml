tests:
  - name: a repaired run is not wasted
    check: cost/failed-runs
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: FAILED }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 14:00:00, period_end_time: 2027-03-01 14:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 50, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-01 14:00:00, usage_end_time: 2027-03-01 15:00:00, usage_quantity: 50, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { status: pass, value: 0 }

  - name: a run that timed out is
    check: cost/failed-runs
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: TIMED_OUT }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 25, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 75, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { status: fail, value: 25 }

  - name: another region's runs, whose results are unknown, do not dilute the share
    check: cost/failed-runs
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: FAILED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 25, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 975, usage_metadata: { job_id: 7, job_run_id: 2 }, workspace_id: 2 }
    expect: { status: fail, value: 100 }

  - name: a window with no runs is not evaluated
    check: cost/failed-runs
    given: {}
    expect: { status: inconclusive, reason: no_matching_rows }
