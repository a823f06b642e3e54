tests:
  - name: a person may work in development mode
    check: pipelines/development-mode
    given:
      lakeflow.pipelines:
        - { <<: &pipeline { workspace_id: 1, pipeline_id: p1, name: orders, change_time: 2026-06-01 00:00:00 }, settings: { development: true } }
      lakeflow.pipeline_update_timeline:
        - { <<: &update { workspace_id: 1, pipeline_id: p1, update_type: REFRESH }, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, trigger_type: USER_ACTION }
    expect:
      status: pass
      groups: []

  - name: a job may not
    check: pipelines/development-mode
    given:
      lakeflow.pipelines:
        - { <<: *pipeline, settings: { development: true } }
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, trigger_type: JOB_TASK }
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 1 }

  - name: passes as soon as the mode is changed
    check: pipelines/development-mode
    given:
      lakeflow.pipelines:
        - { <<: *pipeline, settings: { development: true } }
        - { <<: *pipeline, settings: { development: false }, change_time: 2027-03-14 00:00:00 }
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, result_state: COMPLETED, trigger_type: JOB_TASK }
    expect:
      status: pass
      groups: []

  - name: a window with no updates is quiet
    check: pipelines/development-mode
    given:
      lakeflow.pipelines:
        - *pipeline
    expect: { status: pass }
