tests:
  - name: completed yesterday
    check: pipelines/stale
    given:
      lakeflow.pipelines:
        - &pipeline { workspace_id: 1, pipeline_id: p1, name: orders, change_time: 2026-06-01 00:00:00 }
      lakeflow.pipeline_update_timeline:
        - { <<: &update { workspace_id: 1, pipeline_id: p1, update_type: REFRESH }, update_id: 1, period_start_time: 2027-03-14 11:30:00, period_end_time: 2027-03-14 12:00:00, result_state: COMPLETED }
    expect:
      status: pass
      groups:
        - { match: { pipeline: orders }, status: pass, value: 24 }

  - name: a validation refreshes nothing
    check: pipelines/stale
    given:
      lakeflow.pipelines:
        - *pipeline
      lakeflow.pipeline_update_timeline:
        - { <<: *update, update_id: 1, period_start_time: 2027-03-05 11:30:00, period_end_time: 2027-03-05 12:00:00, result_state: COMPLETED }
        - { <<: *update, update_id: 2, period_start_time: 2027-03-14 10:00:00, period_end_time: 2027-03-14 10:30:00, result_state: COMPLETED, update_type: VALIDATE }
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 240 }

  - name: a pipeline with no updates does not vanish
    check: pipelines/stale
    given:
      lakeflow.pipelines:
        - *pipeline
    expect:
      status: fail
      groups:
        - { match: { pipeline: orders }, status: fail, value: 720 }

  - name: continuous and development pipelines are not due
    check: pipelines/stale
    given:
      lakeflow.pipelines:
        - { <<: *pipeline, settings: { continuous: true } }
        - { <<: *pipeline, pipeline_id: p2, settings: { development: true } }
    expect:
      status: inconclusive
      reason: no_matching_rows
      groups: []

  - name: no visible pipelines are no evidence
    check: pipelines/stale
    evidence: { lakeflow.pipelines: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
