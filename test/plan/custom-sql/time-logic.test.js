import { expect, test } from 'vitest';
import { planOf, sqlCheck } from '../../support/planning.js';

// The as-of time is 2027-01-15 12:00.
const [AUDIT, USAGE, RUNS] = ['access.audit', 'billing.usage', 'lakeflow.job_run_timeline'].map(
  (name) => `system.${name}`,
);
const [LOOKBACK, OUTSIDE, RETENTION] = ['lookback_past_window', 'rows_outside_window', 'past_retention'];
const DAILY = `WITH daily AS (SELECT usage_date, sum(usage_quantity) AS q FROM ${USAGE} GROUP BY 1)`;

const countEvents = (where) => `SELECT count(*) AS value FROM ${AUDIT} WHERE ${where}`;
const countRows = (sql) => `SELECT count(*) AS value FROM (${sql})`;
const planQuery = (sql, window) => planOf(sqlCheck(sql, `window: ${window}`), { config: 'vars: { days: 45 }' });

test.each([
  ['event_date >= current_date() - 31', '30d', LOOKBACK],
  ['event_date >= current_date() - 30', '30d'],
  ['event_date > current_date() - 31', '30d'],
  ['now() - INTERVAL 400 DAYS < event_time', '30d', LOOKBACK],
  ['event_time > now() - INTERVAL 2 MONTHS', '30d', LOOKBACK],
  ['event_time > now() - INTERVAL 36 HOURS', '2d'],
  ['event_time > now() - INTERVAL 10 MINUTES', '2d'],
  ['date(event_time) BETWEEN date_sub(current_date, 90) AND current_date', '30d', LOOKBACK],
  ['event_time >= dateadd(DAY, -60, getdate())', '30d', LOOKBACK],
  ['datediff(current_date(), event_date) < 90', '30d', LOOKBACK],
  ['datediff(current_date(), event_date) <= 30', '30d'],
  ["event_date >= '2027-01-01'", '30d'],
  ["event_date >= '2024-01-01'", '30d', LOOKBACK],
  ["event_date >= '1970-01-01'", '30d', LOOKBACK],
  ["event_time BETWEEN '2027-01-02 10:15:00' AND '2027-01-02 10:20:00'", '30d'],
  ["event_date >= date_trunc('MONTH', current_date())", 'month_to_date'],
  ["event_date >= date_trunc('YEAR', current_date())", '30d', LOOKBACK],
  ['event_date >= current_date() - 7', 'month_to_date', LOOKBACK],
  ['event_date >= current_date() - (2 + 5) * 4', '30d'],
  ['(event_time + INTERVAL 90 DAYS) > (now())', '30d', LOOKBACK],
  ['now() - event_time <= INTERVAL 30 DAYS', '30d'],
  ['unix_timestamp(event_time) > unix_timestamp() - 90 * 86400', '30d', LOOKBACK],
  ['timestampdiff(HOUR, event_time, now()) < 24', '24h'],
  ['event_time > now() - INTERVAL 9 HOURS', '6h', LOOKBACK],
  ['event_date >= date(now() - INTERVAL 36 HOURS)', '36h'],
  ['year(event_date) = year(current_date)', '30d', LOOKBACK],
  ['year(event_date) = year(current_date) AND month(event_date) = month(current_date)', 'month_to_date'],
  ['year(event_date) = year(current_date) AND month(event_date) = month(current_date)', '7d', LOOKBACK],
  ["date_format(event_date, 'yyyy-MM') = '2026-06'", '30d', LOOKBACK],
  ["CAST(event_date AS STRING) LIKE '2027-01%'", '30d'],
  ["event_date IN ('2027-01-10', '2026-01-10')", '30d', LOOKBACK],
  ['NOT (event_date < current_date - 7 OR action_name IS NULL)', '7d'],
  ["event_date >= current_date - 7 OR action_name = 'login'", '7d', LOOKBACK],
  ["('all' = 'none' OR event_date >= current_date - 7)", '7d'],
  ["event_date >= add_months(trunc(current_date, 'MM'), -1)", 'last_month', OUTSIDE],
  ["trunc(event_date, 'MM') = add_months(trunc(current_date, 'MM'), -1)", 'last_month'],
  ['event_date = current_date - 1', 'yesterday'],
  ["event_date BETWEEN 'yesterday' AND 'today'", '7d'],
  ["hour(event_time) < 6 AND dayofweek(event_date) = 1 AND date_format(event_time, 'HH:mm') > '01:30'", '30d'],
  ['unix_timestamp(event_time) % 86400 < 21600', '30d'],
  ['month(event_date) = 12', '30d', LOOKBACK],
  ['event_date < current_date() - 2', 'month_to_date', LOOKBACK],
  ['event_time > now()', '30d', OUTSIDE],
  ['event_date >= (SELECT current_date() - {{var "days"}})', '30d', LOOKBACK],
  ['event_date >= (SELECT current_date() - {{var "days"}})', '45d'],
  [`event_date = (SELECT max(event_date) FROM ${AUDIT})`, '30d', [OUTSIDE, OUTSIDE]],
  [
    'workspace_id IN (SELECT workspace_id FROM system.lakeflow.jobs WHERE change_time < now() - INTERVAL 900 DAYS)',
    '30d',
  ],
  ['event_date >= current_date - 365', '365d', RETENTION],
  ['event_date > current_date - 365', '365d'],
  ['event_date < current_date - 2', 'retention'],
  ['event_date >= current_date - 400', 'retention', RETENTION],
  ['true HAVING max(event_time) < now() - INTERVAL 400 DAYS', 'retention', RETENTION],
])('%s in a window of %s', async (where, window, code = []) => {
  expect((await planQuery(countEvents(where), window)).codes).toEqual([code].flat());
});

test.each([
  [`SELECT action_name FROM ${AUDIT} GROUP BY ALL HAVING max(event_time) < now() - INTERVAL 9 DAYS`, 'a grouped max()'],
  [`SELECT action_name, min(event_date) AS first_seen FROM ${AUDIT} GROUP BY 1`, 'a grouped min()'],
  [
    `${DAILY} SELECT * FROM (SELECT *, lag(q) OVER (ORDER BY usage_date) AS p FROM daily) WHERE usage_date >= current_date - 3`,
    'lag() over a window frame',
  ],
  [`${DAILY} SELECT avg(q) OVER w FROM daily WINDOW w AS (ORDER BY usage_date ROWS 6 PRECEDING)`, 'a window frame'],
  [
    `${DAILY} SELECT a.q FROM daily a JOIN daily b ON b.usage_date = a.usage_date - 7 WHERE a.usage_date >= current_date - 6`,
    'a self-join over time',
  ],
  [
    `SELECT 1 FROM ${AUDIT} WHERE event_date >= current_date - 1 AND action_name NOT IN (SELECT action_name FROM ${AUDIT} WHERE event_date < current_date - 1)`,
    'an anti-join to earlier rows',
  ],
  [
    `SELECT 1 FROM ${AUDIT} a LEFT JOIN ${USAGE} u USING (workspace_id) WHERE a.event_date >= current_date - 1 AND u.record_id IS NULL`,
    'an anti-join to earlier rows',
  ],
  [
    `${DAILY} SELECT 1 FROM (SELECT a.usage_date AS x, b.usage_date AS y FROM daily a, daily b) WHERE x = y + 7`,
    'a self-join over time',
  ],
  [`SELECT * FROM ${AUDIT} ORDER BY event_time LIMIT 1`, 'a LIMIT in order of event time'],
  [`SELECT datediff(now(), max(event_time)) FROM ${AUDIT}`, 'max() of event time'],
  [`SELECT min(datediff(current_date, usage_date)) FROM {{source "usage"}}`, 'min() of event time'],
  [`${DAILY} SELECT max(struct(usage_date, q)).q FROM daily`, 'max() of event time'],
  [`SELECT max_by(action_name, event_time) FROM ${AUDIT}`, 'max_by() of event time'],
  [`SELECT array_max(collect_list(event_date)) FROM ${AUDIT}`, 'collect_list() of event time'],
  [`SELECT action_name, sort_array(array_agg(event_time))[0] FROM ${AUDIT} GROUP BY 1`, 'a grouped array_agg()'],
  [`SELECT percentile(unix_timestamp(event_time), 1) FROM ${AUDIT}`, 'percentile() of event time'],
  [`SELECT action_name, event_time FROM ${AUDIT} ORDER BY 2 DESC LIMIT 1`, 'a LIMIT in order'],
  [`SELECT event_time FROM ${AUDIT} ORDER BY ALL DESC LIMIT 1`, 'a LIMIT in order'],
  [`SELECT * FROM ${AUDIT} ORDER BY workspace_id, event_time DESC LIMIT 1`, 'a LIMIT in order'],
  [`SELECT * FROM ${AUDIT} ORDER BY event_time OFFSET 1`, 'a LIMIT in order'],
  [
    `SELECT event_date AS d FROM ${AUDIT} UNION SELECT usage_date FROM ${USAGE} ORDER BY d DESC LIMIT 1`,
    'a LIMIT in order',
  ],
  [`SELECT * FROM (SELECT * FROM ${AUDIT} ORDER BY event_time DESC) LIMIT 1`, 'a selection of rows in order'],
  [`SELECT first(action_name) FROM (SELECT * FROM ${AUDIT} ORDER BY event_time DESC)`, 'a selection of rows in order'],
  [`SELECT avg(datediff(current_date, event_date)) FROM ${AUDIT}`, 'the age of events'],
  [`SELECT datediff(current_date, event_date) DIV 30, count(*) FROM ${AUDIT} GROUP BY ALL`, 'the age of events'],
  [
    `SELECT explode(sequence(current_date - 50, current_date)) EXCEPT SELECT usage_date FROM ${USAGE}`,
    'an anti-join to earlier rows',
  ],
  [`SELECT usage_date FROM ${USAGE} INTERSECT SELECT current_date - 50`, 'INTERSECT on event time'],
])('%s is refused, and runs under window: retention', async (sql, construct) => {
  const { codes, message } = await planQuery(countRows(sql), '30d');
  expect(new Set(codes)).toEqual(new Set([OUTSIDE]));
  expect(message).toContain(construct);
  expect(message).toContain('Use window: retention');
  expect((await planQuery(countRows(sql), 'retention')).codes).toEqual([]);
});

test.each([
  `SELECT action_name, max(event_time) FROM ${AUDIT} WHERE event_date >= current_date - 30 GROUP BY 1`,
  `SELECT max(event_time) FROM ${AUDIT} WHERE event_date >= current_date - 30`,
  `SELECT size(collect_set(event_date)), count(DISTINCT event_date), max(hour(event_time)) FROM ${AUDIT}`,
  `SELECT max_by(usage_date, usage_quantity) FROM ${USAGE}`,
  `SELECT event_time, datediff(now(), event_time) AS age FROM ${AUDIT} ORDER BY 1`,
  `SELECT event_time, action_name FROM ${AUDIT} ORDER BY 2 LIMIT 5`,
  `SELECT event_date FROM ${AUDIT} EXCEPT SELECT usage_date FROM ${USAGE}`,
  `SELECT event_date, max(event_time) FROM ${AUDIT} GROUP BY ALL`,
  `SELECT run_id, max(period_end_time) - min(period_start_time) FROM ${RUNS} GROUP BY ALL`,
  `SELECT run_id, min(period_start_time) AS started FROM ${RUNS} GROUP BY ALL HAVING started > now() - INTERVAL 9 DAYS`,
  `${DAILY} SELECT * FROM daily WHERE usage_date >= current_date - 30`,
  `WITH p AS (SELECT current_date - 9 AS since) SELECT 1 FROM ${AUDIT}, p WHERE event_date >= p.since`,
  `SELECT * FROM (SELECT event_time AS t FROM ${AUDIT} UNION ALL SELECT usage_date FROM ${USAGE}) WHERE t > current_date - 9`,
  `SELECT sum(CASE WHEN usage_date >= current_date - 9 THEN usage_quantity ELSE 0 END) FROM ${USAGE}`,
  `SELECT 1 FROM ${USAGE} WHERE datediff(ingestion_date, usage_date) > 2`,
  `SELECT 1 FROM {{source "job_runs"}} WHERE started_at > now() - INTERVAL 9 DAYS`,
  `SELECT 1 FROM {{source "jobs"}} j LEFT JOIN ${RUNS} r ON r.job_id = j.job_id AND r.period_start_time > current_date - 9 WHERE r.result_state IS NULL`,
])('%s fits a window of 30d', async (sql) => {
  expect((await planQuery(countRows(sql), '30d')).codes).toEqual([]);
});

test.each([
  `SELECT 1 FROM ${AUDIT} a LEFT JOIN {{source "jobs"}} j ON a.event_date >= current_date - 9`,
  `SELECT * FROM (SELECT usage_date, avg(usage_quantity) OVER () FROM ${USAGE}) WHERE usage_date >= current_date - 9`,
  `SELECT 1 FROM ${USAGE} WHERE usage_date >= current_date - 9 OR datediff(ingestion_date, usage_date) > 2`,
  `SELECT 1 FROM ${AUDIT} JOIN (SELECT current_date - 50 AS event_date) USING (event_date)`,
  `SELECT 1 FROM ${AUDIT} NATURAL JOIN (SELECT current_date - 50 AS event_date)`,
  `SELECT count_if(event_date >= current_date - 9) / count(*) FROM ${AUDIT}`,
  `${DAILY} SELECT q FROM daily WHERE usage_date >= current_date - 9 AND q > (SELECT avg(q) FROM daily)`,
  `SELECT sum(decode(month(usage_date), 6, usage_quantity, 0)) FROM ${USAGE}`,
  `SELECT count(nullif(year(usage_date), 2027)) FROM ${USAGE}`,
  `SELECT 1 FROM ${USAGE} LATERAL VIEW explode(array(usage_date)) days AS d WHERE d > current_date - 50`,
  `SELECT 1 FROM ${USAGE} UNPIVOT (t FOR edge IN (usage_start_time, usage_end_time)) WHERE t > current_date - 50`,
  `SELECT 1 FROM ${USAGE}, {{source "jobs"}} j WHERE usage_start_time > greatest(j.change_time, current_date - 50)`,
])('a condition that does not bound the scan is refused: %s', async (sql) => {
  expect((await planQuery(countRows(sql), '30d')).codes).toEqual([LOOKBACK]);
});

test('an ungrouped maximum that is only displayed keeps the window', async () => {
  const sql = `SELECT count(*) AS value, max(event_time) AS last_seen FROM ${AUDIT}`;
  expect((await planQuery(sql, '30d')).codes).toEqual([]);
  const referencing = `SELECT max(event_time) AS last_seen, datediff(now(), last_seen) AS value FROM ${AUDIT}`;
  expect((await planQuery(referencing, '30d')).codes).toEqual([OUTSIDE]);
});

test('the suggested window fits the condition', async () => {
  const sql = countEvents('event_date >= current_date() - 45');
  expect((await planQuery(sql, '30d')).message).toContain('Use window: 45d ');
  expect((await planQuery(sql, '45d')).codes).toEqual([]);
});

test('a scan with a time condition runs as written, and a scan without one gets the window', async () => {
  const sql = countEvents(`event_date >= current_date - 7 AND workspace_id IN (SELECT workspace_id FROM ${USAGE})`);
  const [check] = (await planQuery(sql, '7d')).checks;
  expect(check.window.from).toBe('2027-01-08T00:00:00Z');
  expect(check.rewrites.map(({ to }) => to)).toEqual([
    'its rows with event_time up to 2027-01-15 12:00',
    "DATE '2027-01-15'",
    'its rows with usage_start_time from 2027-01-08 12:00 up to 2027-01-15 12:00',
  ]);
});
