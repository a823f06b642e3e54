tests:
  - name: a failed validation does not count
    check: pipelines/failure-rate
    given:
      lakeflow.pipelines:
        - &pipeline { workspace_id: 1, pipeline_id: p1, name: orders, change_time: 2026-06-01 00:00:00 }
      lakeflow.pipeline_update_timeline:
        - { <<: &update { workspace_id: 1, pipeline_id: p1, update_type: REFRESH }, update_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *update, update_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 6, period_start_time: 2027-03-09 10:00:00, period_end_time: 2027-03-09 10:30:00, result_state: FAILED, update_type: VALIDATE }
    expect:
      status: pass
      groups:
        - { match: { pipeline: orders }, status: pass, value: 20 }

  - name: slices and cancelled updates do not dilute failures
    check: pipelines/failure-rate
    given:
      lakeflow.pipelines:
        - *pipeline
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-02 10:00:00, period_end_time: 2027-03-02 10:30:00, result_state: FAILED }
        - { <<: *update, update_id: 2, period_start_time: 2027-03-03 10:00:00, period_end_time: 2027-03-03 10:30:00, result_state: FAILED }
        - { <<: *update, update_id: 3, period_start_time: 2027-03-04 10:00:00, period_end_time: 2027-03-04 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 4, period_start_time: 2027-03-05 10:00:00, period_end_time: 2027-03-05 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 5, period_start_time: 2027-03-06 10:00:00, period_end_time: 2027-03-06 10:30:00, result_state: COMPLETED }
        - { <<: *update, update_id: 6, period_start_time: 2027-03-07 10:00:00, period_end_time: 2027-03-07 10:30:00, result_state: CANCELED }
        - { <<: *update, update_id: 3, period_start_time: 2027-03-04 09:00:00, period_end_time: 2027-03-04 10:00:00 }
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 40 }

  - name: a window with no updates is not evaluated
    check: pipelines/failure-rate
    given:
      lakeflow.pipelines:
        - *pipeline
    expect: { status: inconclusive, reason: no_matching_rows }
