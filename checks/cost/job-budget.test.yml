tests:
  - name: two runs a month at a mean of 20
    check: cost/job-budget
    set: { expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.jobs:
        - &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-08 10:00:00, period_end_time: 2027-03-08 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-08 10:00:00, usage_end_time: 2027-03-08 11:00:00, usage_quantity: 60, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 40 }

  - name: the same job on a daily schedule
    check: cost/job-budget
    set: { expect: { at_most: 100 }, with: { runs_per_month: 30 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-08 10:00:00, period_end_time: 2027-03-08 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-08 10:00:00, usage_end_time: 2027-03-08 11:00:00, usage_quantity: 60, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect:
      status: fail
      groups:
        - { match: { job: nightly }, status: fail, value: 600 }

  - name: a run whose usage is still due counts in the rate and not in the mean
    check: cost/job-budget
    set: { expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-08 10:00:00, period_end_time: 2027-03-08 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-15 08:00:00, period_end_time: 2027-03-15 08:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-08 10:00:00, usage_end_time: 2027-03-08 11:00:00, usage_quantity: 60, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect:
      status: pass
      groups:
        - { match: { job: nightly }, status: pass, value: 60 }

  - name: no runs are no evidence
    check: cost/job-budget
    set: { expect: { at_most: 100 } }
    given:
      lakeflow.jobs:
        - *job
    expect: { status: inconclusive, reason: no_matching_rows }
