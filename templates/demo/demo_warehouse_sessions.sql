-- Each stretch for which a warehouse is up. Planted: analyst-adhoc stays up for twelve hours and works for ten minutes.
SELECT s.* EXCLUDE (start_hour, weekends), d.days_ago, d.day + to_hours(s.start_hour) AS started_at
FROM (VALUES
  ('1001', 'wh-bi',     8, 45,  55, true),
  ('1001', 'wh-bi',    13, 30,  40, false),
  ('1001', 'wh-adhoc',  8, 40, 720, false),
  ('1002', 'wh-dev',   14, 25,  30, false)
) AS s(workspace_id, warehouse_id, start_hour, statements, minutes_up, weekends), demo_recorded_days d
WHERE d.days_ago <= 375 AND (s.weekends OR NOT d.weekend)
