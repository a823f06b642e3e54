tests:
  - name: a run is the sum of its rows, corrections and all
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - &price { cloud: AWS, sku_name: JOBS, usage_unit: DBU, currency_code: USD, price_start_time: 2013-01-01 00:00:00, pricing: { effective_list: { default: 0.5 } } }
      lakeflow.job_run_timeline:
        - { <<: &run { workspace_id: 1, job_id: 7 }, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: &usage { workspace_id: 1, cloud: AWS, sku_name: JOBS, usage_unit: DBU }, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 100, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: -100, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 30, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-02 11:00:00, usage_end_time: 2027-03-02 12:00:00, usage_quantity: 30, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 20 }

  - name: usage from long before the window belongs to its run
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2026-11-01 10:00:00, period_end_time: 2026-11-01 11:00:00 }
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2026-11-01 10:00:00, usage_end_time: 2026-11-01 11:00:00, usage_quantity: 80, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { value: 50 }

  - name: usage in the window does not bring in a run that ended before it
    check: { metric: job_run_cost_avg, window: { from: 2027-03-10, to: 2027-03-11 }, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-09 23:00:00, period_end_time: 2027-03-09 23:59:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-09 23:00:00, usage_end_time: 2027-03-10 00:00:00, usage_quantity: 80, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-10 00:00:00, usage_end_time: 2027-03-10 01:00:00, usage_quantity: 2, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 10 }

  - name: each hour has the price of its time
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - { <<: *price, price_end_time: 2027-03-01 11:30:00 }
        - { <<: *price, price_start_time: 2027-03-01 11:30:00, pricing: { effective_list: { default: 2 } } }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 11:00:00, period_end_time: 2027-03-01 11:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-01 11:00:00, usage_end_time: 2027-03-01 12:00:00, usage_quantity: 10, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { value: 25 }

  - name: the product is exact
    check: { metric: job_run_cost_max, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - { <<: *price, pricing: { effective_list: { default: 0.12345678 } } }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 1000.000000000001, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { value: 123.45678000000012345678 }

  - name: a run on all-purpose compute is not a free run
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { value: 10 }

  - name: a run that is still going is left out
    check: { metric: job_run_cost_max, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 11:00:00 }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 900, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 10 }

  - name: a run whose last hour is not billed yet does not lower the mean
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-14 22:00:00, period_end_time: 2027-03-14 23:00:00 }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-14 23:00:00, period_end_time: 2027-03-14 23:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-14 22:00:00, usage_end_time: 2027-03-14 23:00:00, usage_quantity: 4, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 10 }

  - name: it counts once that hour arrives
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-14 22:00:00, period_end_time: 2027-03-14 23:00:00 }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-14 23:00:00, period_end_time: 2027-03-14 23:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-14 22:00:00, usage_end_time: 2027-03-14 23:00:00, usage_quantity: 4, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-14 23:00:00, usage_end_time: 2027-03-15 00:00:00, usage_quantity: 56, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 20 }

  - name: another region's run has no timeline, and survives whole
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-01-05 10:00:00, usage_end_time: 2027-01-05 11:00:00, usage_quantity: 40, usage_metadata: { job_id: 7, job_run_id: 1 }, workspace_id: 2 }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 }, workspace_id: 2 }
    expect: { value: 20 }

  - name: another region's run that was billed lately may still be going
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-14 22:00:00, usage_end_time: 2027-03-14 23:00:00, usage_quantity: 2, usage_metadata: { job_id: 7, job_run_id: 1 }, workspace_id: 2 }
    expect: { value: 10 }

  - name: unpriced usage in a run is a gap
    check: { metric: job_run_cost_avg, window: 30d, expect: { at_most: 100 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 5, usage_metadata: { job_id: 7, job_run_id: 1 }, sku_name: NEW }
    expect: { status: inconclusive, reason: unpriced_usage, message: NEW }

  - name: a run goes by the tags on its bill
    check: { metric: job_run_cost_avg, where: { tag.team: ml }, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.jobs:
        - { <<: &job { workspace_id: 1, job_id: 7, name: nightly, change_time: 2026-06-01 00:00:00 }, tags: { team: web } }
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 }, custom_tags: { team: ml } }
    expect: { value: 10 }

  - name: the month is the rate of the window over 30 days
    check: { metric: job_month_estimate, window: 10d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-11 10:00:00, period_end_time: 2027-03-11 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-12 10:00:00, period_end_time: 2027-03-12 10:00:00, result_state: SKIPPED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-10 10:00:00, usage_end_time: 2027-03-10 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-11 10:00:00, usage_end_time: 2027-03-11 11:00:00, usage_quantity: 40, usage_metadata: { job_id: 7, job_run_id: 2 } }
    expect: { value: 90 }

  - name: only failed runs are wasted
    check: { metric: failed_run_cost, window: 30d, expect: { at_least: 0 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
        - { <<: *run, run_id: 2, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: ERROR }
        - { <<: *run, run_id: 3, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: CANCELLED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
        - { <<: *usage, usage_start_time: 2027-03-02 10:00:00, usage_end_time: 2027-03-02 11:00:00, usage_quantity: 6, usage_metadata: { job_id: 7, job_run_id: 2 } }
        - { <<: *usage, usage_start_time: 2027-03-03 10:00:00, usage_end_time: 2027-03-03 11:00:00, usage_quantity: 50, usage_metadata: { job_id: 7, job_run_id: 3 } }
    expect: { value: 3 }

  - name: no failed runs cost nothing
    check: { metric: failed_run_cost, window: 30d, expect: { at_most: 5 } }
    given:
      billing.list_prices:
        - *price
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: SUCCEEDED }
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1 } }
    expect: { status: pass, value: 0 }

  - name: a named job's failures are unknown where they are not billed to it
    check: { metric: failed_run_cost, where: { job: nightly }, window: 30d, expect: { at_most: 5 } }
    given:
      lakeflow.jobs:
        - *job
      lakeflow.job_run_timeline:
        - { <<: *run, run_id: 1, period_start_time: 2027-03-01 10:00:00, period_end_time: 2027-03-01 10:30:00, result_state: FAILED }
    expect: { status: inconclusive, reason: not_visible }

  - name: and in another region
    check: { metric: failed_run_cost, where: { job: abroad }, window: 30d, expect: { at_most: 5 } }
    given:
      billing.list_prices:
        - *price
      billing.usage:
        - { <<: *usage, usage_start_time: 2027-03-01 10:00:00, usage_end_time: 2027-03-01 11:00:00, usage_quantity: 20, usage_metadata: { job_id: 7, job_run_id: 1, job_name: abroad } }
    expect: { status: inconclusive, reason: not_visible }
