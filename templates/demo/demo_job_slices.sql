-- Attempts cut at the clock hour, as both the timeline and billing cut them.
SELECT * EXCLUDE (result_state),
  greatest(started_at, clock_hour) AS period_start_time,
  least(ended_at, clock_hour + INTERVAL 1 HOUR) AS period_end_time,
  CASE WHEN period_end_time = ended_at THEN result_state END AS result_state
FROM (SELECT *, unnest(range(date_trunc('hour', started_at), ended_at, INTERVAL 1 HOUR)) AS clock_hour FROM demo_job_runs)
