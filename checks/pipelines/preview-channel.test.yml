tests:
  - name: preview is for development
    check: pipelines/preview-channel
    given:
      lakeflow.pipelines:
        - { <<: &pipeline { workspace_id: 1, pipeline_id: p1, name: orders, change_time: 2026-06-01 00:00:00 }, settings: { channel: CURRENT } }
        - { <<: *pipeline, pipeline_id: p2, settings: { channel: PREVIEW, development: true } }
    expect:
      status: pass
      groups: []

  - name: in either letter case
    check: pipelines/preview-channel
    given:
      lakeflow.pipelines:
        - { <<: *pipeline, settings: { channel: PREVIEW } }
        - { <<: *pipeline, pipeline_id: p2, name: events, settings: { channel: preview } }
    expect:
      status: warn
      groups:
        - { match: { pipeline: orders }, status: warn, value: 1 }
        - { match: { pipeline: events }, status: warn, value: 1 }

  - name: no visible pipelines are no evidence
    check: pipelines/preview-channel
    evidence: { lakeflow.pipelines: empty }
    given: {}
    expect: { status: inconclusive, reason: not_visible }
