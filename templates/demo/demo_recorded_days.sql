-- Every day of the last five weeks, and before that each Wednesday.
SELECT * FROM demo_billing_days WHERE days_ago <= 35 OR isodow(day) = 3
