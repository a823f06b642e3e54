tests:
  - name: an ordinary refresh
    check: pipelines/full-refresh
    given:
      lakeflow.pipelines:
        - &pipeline { workspace_id: 1, pipeline_id: p1, name: orders, change_time: 2026-06-01 00:00:00 }
      lakeflow.pipeline_update_timeline:
        - { <<: &update { workspace_id: 1, pipeline_id: p1, update_type: REFRESH }, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, full_refresh_selection: [] }
    expect:
      status: pass
      groups: []

  - name: a whole refresh lists no tables, and counts once over its slices
    check: pipelines/full-refresh
    given:
      lakeflow.pipelines:
        - *pipeline
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 11:00:00, update_type: FULL_REFRESH }
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 11:00:00, period_end_time: 2027-03-10 11:30:00, result_state: COMPLETED, update_type: FULL_REFRESH }
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 1 }

  - name: a full refresh of chosen tables counts
    check: pipelines/full-refresh
    given:
      lakeflow.pipelines:
        - *pipeline
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, full_refresh_selection: [{ table_name: orders }] }
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 1 }

  - name: in development it is routine, even on a pipeline since deleted
    check: pipelines/full-refresh
    given:
      lakeflow.pipelines:
        - { <<: *pipeline, settings: { development: true } }
        - { <<: *pipeline, settings: { development: true }, change_time: 2027-03-12 00:00:00, delete_time: 2027-03-12 00:00:00 }
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, update_type: FULL_REFRESH }
    expect:
      status: pass
      groups: []

  - name: a window with no updates is quiet
    check: pipelines/full-refresh
    given:
      lakeflow.pipelines:
        - *pipeline
    expect: { status: pass }
