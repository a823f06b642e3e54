checks:
  - use: jobs/failure-rate
    where: { job_name: { like: "%etl" } }

  - id: no-revenue-deletes
    description: Nobody drops the revenue table
    window: 7d
    failing_rows: |
      SELECT event_time, user_identity.email
      FROM system.access.audit
      WHERE action_name = 'deleteTable' AND request_params.full_name_arg = 'prod.finance.revenue'
    expect: { equals: 0 }
