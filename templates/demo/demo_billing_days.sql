-- The 430 days up to the as-of time: enough for thirteen whole months.
SELECT date_trunc('day', getvariable('as_of')) - to_days(days_ago::INTEGER) AS day, days_ago, isodow(day) > 5 AS weekend
FROM range(0, 430) AS days(days_ago)
