resources:
  jobs:
    finance_close:
      name: finance-close
      tags: { team: finance-data, domain: finance }
      schedule:
        quartz_cron_expression: 0 0 4 ? * MON-FRI
        timezone_id: UTC
      tasks:
        - task_key: close
          notebook_task: { notebook_path: /Workspace/Shared/finance/close }
          new_cluster:
            spark_version: 16.4.x-scala2.12
            node_type_id: i3.xlarge
            num_workers: 1

    nightly_etl:
      name: nightly-etl
      tags: { team: platform, domain: platform }
      schedule:
        quartz_cron_expression: 0 0 1 * * ?
        timezone_id: UTC
      tasks:
        - task_key: load
          notebook_task: { notebook_path: /Workspace/Shared/platform/load }
          new_cluster:
            spark_version: 16.4.x-scala2.12
            node_type_id: i3.xlarge
            num_workers: 1
