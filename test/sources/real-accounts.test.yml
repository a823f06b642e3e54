x-rows:
  - &live { workspace_id: 1, status: RUNNING }
  - &object { workspace_id: 1, change_time: 2027-02-01 00:00:00 }
  - &warehouse { <<: *object, warehouse_id: w1, auto_stop_minutes: 10, warehouse_channel: CURRENT }
  - &cluster { <<: *object, cluster_id: c1, cluster_name: shared, cluster_source: UI, data_security_mode: USER_ISOLATION }
  - &job { <<: *object, job_id: 7, name: nightly, trigger_type: MULTIPLE, timeout_seconds: 0 }
  - &pipeline { <<: *object, pipeline_id: p1, name: orders }
  - &daily { schedule: { quartz_cron_expression: "0 0 2 * * ?" }, paused: false }
  - &file-arrival { file_arrival: { url: /Volumes/a/b/c }, paused: false }
  - &usage
    sku_name: A
    cloud: AWS
    usage_unit: DBU
    usage_quantity: 1
    usage_start_time: 2027-03-10 10:00:00
    usage_end_time: 2027-03-10 11:00:00
  - &price
    sku_name: A
    cloud: AWS
    usage_unit: DBU
    currency_code: USD
    price_start_time: 2020-01-01 00:00:00
    pricing: { effective_list: { default: 1 } }
  - &table { table_catalog: prod, table_schema: sales, table_name: orders, table_type: MANAGED }
  - &quality { catalog_name: prod, schema_name: sales, table_name: orders, event_time: 2027-03-15 06:00:00 }
x-checks:
  - &warehouses { metric: warehouse_count, expect: { at_most: 0 } }
  - &weekly { window: 7d, expect: { at_most: 0 } }

tests:
  - name: an object exists only in a workspace that is listed and running
    check: *warehouses
    given:
      access.workspaces_latest: &workspaces [*live, { workspace_id: 3, status: BANNED }]
      compute.warehouses: &warehouse-rows [*warehouse, { <<: *warehouse, workspace_id: 2 }, { <<: *warehouse, workspace_id: 3 }]
    expect: { value: 1 }
  - name: an empty list of workspaces removes no object
    check: *warehouses
    given: { compute.warehouses: *warehouse-rows }
    expect: { value: 3 }
  - name: an unreadable list of workspaces removes no object
    check: *warehouses
    given: { compute.warehouses: *warehouse-rows }
    evidence: { access.workspaces_latest: unavailable }
    expect: { status: fail, value: 3 }
  - name: a pipeline of a deleted workspace is not stale
    check: { metric: pipeline_hours_since_success, by: [workspace_id], window: 30d, expect: { at_most: 8d } }
    given:
      access.workspaces_latest: *workspaces
      lakeflow.pipelines: [*pipeline, { <<: *pipeline, workspace_id: 2 }]
    expect: { group_count: 1, groups: [{ match: { workspace_id: 1 }, status: fail }] }
  - name: a warehouse that was up when its workspace was deleted is not up for ever
    check: { <<: *weekly, metric: warehouse_uptime, by: [workspace_id] }
    given:
      access.workspaces_latest: *workspaces
      compute.warehouse_events:
        - &running { workspace_id: 1, warehouse_id: w1, event_type: RUNNING, event_time: 2027-01-01 00:00:00 }
        - { <<: *running, workspace_id: 2 }
    expect: { group_count: 1, groups: [{ match: { workspace_id: 1 }, value: 168 }] }
  - name: the usage of a deleted workspace still counts
    check: { <<: *weekly, metric: cost }
    given:
      access.workspaces_latest: *workspaces
      billing.list_prices: [*price]
      billing.usage: [{ <<: *usage, workspace_id: 2 }]
    expect: { value: 1 }

  - name: a cluster with no access mode is not counted as compliant
    check: compute/legacy-access-modes
    given:
      compute.clusters: &clusters [*cluster, { <<: *cluster, cluster_id: c2, cluster_name: unset, data_security_mode: null }]
    expect:
      status: inconclusive
      group_count: 1
      groups: [{ match: { cluster: unset }, status: inconclusive, reason: not_visible }]
  - name: a filter on null finds the clusters with no access mode
    check: { metric: cluster_count, where: { access_mode: null }, expect: { at_most: 0 } }
    given: { compute.clusters: *clusters }
    expect: { status: fail, value: 1 }
  - name: grouping puts the clusters with no access mode in a group of their own
    check: { metric: cluster_count, by: [access_mode], expect: { at_most: 1 } }
    given: { compute.clusters: *clusters }
    expect: { status: pass, group_count: 2 }
  - name: a warehouse with no channel is not counted as compliant
    check: warehouses/preview-channel
    given: { compute.warehouses: [{ <<: *warehouse, warehouse_channel: null }] }
    expect: { status: inconclusive, reason: not_visible }
  - name: a job on an unlisted cluster may be on all-purpose compute, and one on serverless compute or a warehouse is not
    check: jobs/on-all-purpose
    given:
      compute.clusters: [*cluster]
      lakeflow.jobs: [*job]
      lakeflow.job_task_run_timeline:
        - &task { workspace_id: 1, job_id: 7, run_id: 1, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00, compute_ids: [0310-100000-ab12cd34] }
        - { <<: *task, job_id: 8, run_id: 2, compute_ids: [0310-100000-ab12cd34-v2n, 1234567890abcdef] }
    expect: { group_count: 1, groups: [{ match: { job: nightly }, status: inconclusive, reason: not_visible }] }
  - name: an update of an unlisted pipeline has an unknown mode
    check: pipelines/development-mode
    given:
      lakeflow.pipelines: [{ <<: *pipeline, pipeline_id: p2 }]
      lakeflow.pipeline_update_timeline:
        - { workspace_id: 1, pipeline_id: p1, update_id: u1, trigger_type: JOB_TASK, result_state: COMPLETED, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00 }
    expect: { status: inconclusive, reason: not_visible }
  - name: a job whose timeout is not recorded is not left out of near-timeout
    check: { <<: *weekly, metric: job_timeout_use, by: [job], expect: { at_most: 80% } }
    given:
      lakeflow.jobs: [{ <<: *job, timeout_seconds: null, change_time: 2025-06-01 00:00:00 }]
      lakeflow.job_run_timeline:
        - { workspace_id: 1, job_id: 7, run_id: 1, result_state: SUCCEEDED, period_start_time: 2027-03-10 10:00:00, period_end_time: 2027-03-10 10:30:00 }
    expect: { groups: [{ match: { job: nightly }, status: inconclusive, reason: not_visible }] }

  - name: a job with several triggers is scheduled if one is a schedule, and paused if all schedules are
    check: { metric: job_count, by: [job_id, scheduled, paused], expect: { at_most: 1 } }
    given:
      lakeflow.jobs:
        - { <<: *job, job_id: 1, triggers: [*daily, *file-arrival] }
        - { <<: *job, job_id: 2, triggers: [{ <<: *daily, paused: true }, *file-arrival] }
        - { <<: *job, job_id: 3, triggers: [*file-arrival, *file-arrival] }
        - { <<: *job, job_id: 4, triggers: [{ <<: *daily, paused: true }, { periodic: { interval: 1, units: HOURS } }] }
    expect:
      group_count: 4
      groups:
        - { match: { job_id: 1, scheduled: true, paused: false }, value: 1 }
        - { match: { job_id: 2, scheduled: true, paused: true }, value: 1 }
        - { match: { job_id: 3, scheduled: false, paused: false }, value: 1 }
        - { match: { job_id: 4, scheduled: true, paused: false }, value: 1 }
  - name: a job whose several triggers are not listed has an unknown schedule
    check: jobs/no-timeout
    given: { lakeflow.jobs: [*job] }
    expect: { status: inconclusive, reason: not_visible }

  - name: the product or the SKU decides where is_serverless does not
    check: { <<: *weekly, metric: dbus, by: [serverless] }
    given:
      billing.usage:
        - { <<: *usage, billing_origin_product: MODEL_SERVING }
        - { <<: *usage, usage_quantity: 2, billing_origin_product: LAKEBASE, product_features: { is_serverless: false } }
        - { <<: *usage, usage_quantity: 4, billing_origin_product: SQL, sku_name: PREMIUM_SERVERLESS_SQL_COMPUTE }
        - { <<: *usage, usage_quantity: 8, billing_origin_product: ALL_PURPOSE }
        - { <<: *usage, usage_quantity: 16, billing_origin_product: JOBS, product_features: { is_serverless: false } }
    expect:
      groups:
        - { match: { serverless: true }, value: 7 }
        - { match: { serverless: false }, value: 24 }
  - name: the platform's tags and empty tags are not tagging
    check: { <<: *weekly, metric: untagged_cost_share }
    given:
      billing.list_prices: [*price]
      billing.usage:
        - { <<: *usage, custom_tags: { Vendor: Databricks, ClusterId: c1, BudgetPolicyId: b1, Predictive Optimization: "true" } }
        - { <<: *usage, custom_tags: { LakehouseMonitoringTableId: t1 } }
        - { <<: *usage, custom_tags: { team: "" } }
        - { <<: *usage, custom_tags: { EndpointId: e1, team: web } }
    expect: { value: 75 }
  - name: free ingestion has no price, and is no gap
    check: cost/unpriced-usage
    given:
      billing.list_prices: [*price]
      billing.usage: [{ <<: *usage, sku_name: LAKEFLOW_CONNECT_FREE_USAGE }]
    expect: { status: pass }

  - name: a grant on a volume counts once, and an inherited one is its schema's
    check: { metric: grant_count, by: [granted_on, grantee_kind], expect: { at_most: 0 } }
    given:
      information_schema.schema_privileges:
        - { grantee: _workspace_admins_prod_1, privilege_type: READ_VOLUME, catalog_name: prod, schema_name: raw }
      information_schema.volume_privileges:
        - &volume { grantee: _workspace_users_prod_1, privilege_type: WRITE_VOLUME, volume_catalog: prod, volume_schema: raw, volume_name: files }
        - { <<: *volume, grantee: _workspace_admins_prod_1, privilege_type: READ_VOLUME, inherited_from: SCHEMA }
    expect:
      group_count: 2
      groups:
        - { match: { granted_on: volume, grantee_kind: everyone }, value: 1 }
        - { match: { granted_on: schema, grantee_kind: group }, value: 1 }
  - name: a pipeline's hidden tables are not counted, and a user's event log is
    check: { metric: table_count, expect: { at_most: 0 } }
    given:
      information_schema.tables:
        - { <<: *table, table_name: event_log_2027 }
        - { <<: *table, table_name: event_log_0a1b2c3d_1111_2222_3333_444455556666 }
        - { <<: *table, table_name: __materialization_mat_1_orders_1 }
    expect: { value: 1 }
  - name: a metric view can have no mask
    check: governance/unmasked-pii
    given:
      information_schema.tables: [{ <<: *table, table_type: METRIC_VIEW }]
      information_schema.columns: [{ table_catalog: prod, table_schema: sales, table_name: orders, column_name: email }]
      information_schema.column_tags: [{ catalog_name: prod, schema_name: sales, table_name: orders, column_name: email, tag_name: pii }]
    expect: { status: pass }
  - name: Training and Error are neither healthy nor unhealthy
    check: { <<: *weekly, metric: unknown_health_share }
    given:
      data_quality_monitoring.table_results:
        - { <<: *quality, table_name: a, status: Training }
        - { <<: *quality, table_name: b, status: Error }
        - { <<: *quality, table_name: c, status: Healthy }
        - { <<: *quality, table_name: d, status: Unhealthy }
    expect: { value: 50 }
  - name: a new owner of any securable, and a grant on a share, are permission changes
    check: { <<: *weekly, metric: permission_changes }
    given:
      access.audit:
        - &owner-change
          { service_name: unityCatalog, action_name: updateExternalLocation, event_time: 2027-03-10 10:00:00, request_params: { owner: growth } }
        - { <<: *owner-change, action_name: updateConnection }
        - { <<: *owner-change, action_name: updateSharePermissions, request_params: { name: partners } }
        - { <<: *owner-change, request_params: { comment: raw files } }
        - { <<: *owner-change, action_name: updateMetastore }
    expect: { value: 3 }
  - name: a pipeline without settings is not taken for a triggered one
    check: { metric: pipeline_count, where: { continuous: true }, expect: { at_most: 0 } }
    given: { lakeflow.pipelines: [*pipeline] }
    expect: { status: inconclusive, reason: not_visible }
  - name: an ingestion gateway is never stale
    check: { metric: pipeline_hours_since_success, by: [pipeline], window: 30d, expect: { at_most: 8d } }
    given:
      lakeflow.pipelines: [*pipeline, { <<: *pipeline, pipeline_id: p2, name: gateway, pipeline_type: INGESTION_GATEWAY }]
    expect: { group_count: 1, groups: [{ match: { pipeline: orders }, status: fail }] }
  - name: the uptime of an unlisted warehouse is not dropped by a filter on its type
    check: { <<: *weekly, metric: warehouse_uptime, where: { warehouse_type: CLASSIC } }
    given:
      compute.warehouses: [{ <<: *warehouse, warehouse_type: PRO }]
      compute.warehouse_events: [{ workspace_id: 1, warehouse_id: w2, event_type: RUNNING, event_time: 2027-03-10 10:00:00 }]
    expect: { status: inconclusive, reason: not_visible }
