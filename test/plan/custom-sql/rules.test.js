import { describe, expect, test } from 'vitest';
import { planOf, sqlCheck } from '../../support/planning.js';

const [USAGE, PRICES, JOBS, RUNS] = [
  'billing.usage',
  'billing.list_prices',
  'lakeflow.jobs',
  'lakeflow.job_run_timeline',
].map((name) => `system.${name}`);
const KEYS = 'u.cloud = p.cloud AND u.sku_name = p.sku_name';
const DURING =
  'u.usage_end_time >= p.price_start_time AND (p.price_end_time IS NULL OR u.usage_end_time < p.price_end_time)';

const priced = ({
  join = 'LEFT JOIN',
  on = `ON ${KEYS} AND ${DURING}`,
  price = 'p.pricing.effective_list.default',
  count = ', count_if(p.sku_name IS NULL) AS unpriced',
  where = '',
} = {}) =>
  `SELECT sum(u.usage_quantity * ${price}) AS value${count}\nFROM ${USAGE} u\n${join} ${PRICES} p ${on}\n${where}`;

const NEWEST = 'row_number() OVER (PARTITION BY workspace_id, job_id ORDER BY change_time DESC)';
const withJobs = (jobs) =>
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN (${jobs}) j ON u.usage_metadata.job_id = j.job_id`;
const PRICE_THEN = `FROM ${PRICES} p WHERE ${KEYS} AND p.price_start_time <= u.usage_end_time`;

const SAME_RUN = 'r.run_id = u.usage_metadata.job_run_id';
const SAME_JOB = 'r.job_id = u.usage_metadata.job_id';
const NODES = 'system.compute.node_timeline';
const sumJoinedToNodes = (nodes, total = 'sum(usage_quantity)') =>
  `SELECT ${total} AS value FROM ${USAGE} u JOIN ${nodes} n ON n.cluster_id = u.usage_metadata.cluster_id`;

const WRONG = {
  price_join_cloud: [
    priced({ on: `ON u.sku_name = p.sku_name AND ${DURING}` }),
    priced({ on: `ON u.cloud = u.cloud AND u.sku_name = p.sku_name AND ${DURING}` }),
  ],
  price_join_interval: [
    priced({ on: 'USING (cloud, sku_name)' }),
    priced({ on: `ON ${KEYS} AND ${DURING.replace('u.usage_end_time <', 'u.usage_start_time <')}` }),
    priced({ on: `ON ${KEYS} AND p.price_end_time IS NULL` }),
    priced({ on: `ON ${KEYS} AND u.usage_end_time >= p.price_start_time` }),
    priced({ on: `ON ${KEYS} AND u.usage_end_time >= p.price_start_time AND u.usage_end_time < p.price_end_time` }),
    priced({ on: `ON ${KEYS} AND u.usage_end_time BETWEEN p.price_start_time AND coalesce(p.price_end_time, now())` }),
  ],
  price_not_effective: [priced({ price: 'p.pricing.default' }), priced({ price: "pricing['default']" })],
  price_hardcoded: [
    `SELECT max(list_cost) AS value FROM (SELECT sum(usage_quantity) * 0.95 AS list_cost FROM ${USAGE})`,
    `SELECT sum(usage_quantity * dbu_price) AS value FROM ${USAGE}, (SELECT 0.88 AS dbu_price)`,
    `SELECT sum(usage_quantity * IF(cloud = 'AWS', 0.15, 0.4)) AS value FROM ${USAGE}`,
    `SELECT sum(usage_quantity) * 0.55 AS value FROM ${USAGE}`,
    `SELECT sum(q * rate) AS value FROM (SELECT usage_quantity AS q, CASE WHEN cloud = 'AWS' THEN 0.15 ELSE 0.4 END AS rate FROM ${USAGE})`,
    priced({ price: 'coalesce(p.pricing.effective_list.default, 0.5)' }),
  ],
  timeline_join: [
    sumJoinedToNodes(NODES),
    `SELECT sum(cost) AS value FROM {{source "job_run_costs"}} JOIN ${RUNS} r USING (workspace_id, job_id, run_id)`,
    sumJoinedToNodes('{{source "nodes"}}', 'sum(IF(cpu_percent < 10, usage_quantity, 0))'),
    sumJoinedToNodes(`(SELECT cluster_id, instance_id, avg(cpu_user_percent) FROM ${NODES} GROUP BY ALL)`),
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN system.query.history q ON q.compute.warehouse_id = u.usage_metadata.warehouse_id`,
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN {{source "job_runs"}} r ON ${SAME_JOB}`,
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN ${RUNS} r ON ${SAME_JOB} WHERE r.result_state = 'FAILED'`,
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN ${RUNS} r ON ${SAME_RUN}`,
    `WITH j AS (SELECT cost FROM {{source "usage"}} u LEFT JOIN ${RUNS} r ON ${SAME_RUN}) SELECT sum(cost) AS value FROM j`,
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN (SELECT DISTINCT run_id, result_state FROM ${RUNS}) r ON ${SAME_RUN}`,
  ],
  timeline_duration: [
    `SELECT max(timestampdiff(MINUTE, period_start_time, period_end_time)) AS value FROM ${RUNS}`,
    `SELECT avg(s) AS value FROM (SELECT unix_timestamp(period_end_time) - unix_timestamp(period_start_time) AS s FROM ${RUNS})`,
    `SELECT count(DISTINCT run_id) AS value FROM ${RUNS} WHERE period_end_time - period_start_time > INTERVAL 2 HOURS`,
  ],
  record_type_filter: [
    'SELECT sum(cost) AS value FROM {{source "usage"}} WHERE cost > 0',
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} WHERE record_type IN ('ORIGINAL', 'RESTATEMENT')`,
    priced({ where: "WHERE u.record_type = 'ORIGINAL'" }),
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} WHERE record_type NOT IN ('RETRACTION')`,
    `WITH kept AS (SELECT usage_quantity AS q FROM ${USAGE}) SELECT sum(q) AS value FROM kept WHERE 0 < q`,
    `SELECT sum(CASE WHEN record_type <> 'RETRACTION' THEN usage_quantity END) AS value FROM ${USAGE}`,
  ],
  timeline_row_count: [
    `SELECT sum(1) AS value FROM ${RUNS}`,
    `SELECT count_if(trigger_type = 'CRON') AS value FROM ${RUNS}`,
    `SELECT count(*) AS value FROM ${RUNS} SORT BY 1`,
    `SELECT count(*) AS value FROM ${RUNS}`,
    `WITH r AS (SELECT * FROM ${RUNS} WHERE job_id = '7') SELECT count(run_id) AS value FROM r`,
  ],
  unversioned_join: [
    withJobs(`SELECT DISTINCT job_id, name FROM ${JOBS}`),
    withJobs(`SELECT job_id, name FROM ${JOBS} GROUP BY 1, 2`),
    withJobs(`SELECT * FROM ${JOBS} WHERE change_time > now() - INTERVAL 9 DAYS`),
    withJobs(`SELECT * FROM ${JOBS} WHERE delete_time IS NULL QUALIFY ${NEWEST} = 1`),
    withJobs(`SELECT * FROM (SELECT *, ${NEWEST} AS rn FROM ${JOBS} WHERE delete_time IS NULL) WHERE rn = 1`),
    withJobs(`SELECT job_id, max_by(name, change_time) AS name FROM ${JOBS} WHERE isnull(delete_time) GROUP BY ALL`),
    `SELECT sum(usage_quantity) AS value FROM (${USAGE} u JOIN ${JOBS} j ON u.usage_metadata.job_id = j.job_id) AS both`,
    `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN ${JOBS} j ON u.usage_metadata.job_id = j.job_id`,
    `WITH j AS (SELECT job_id FROM ${JOBS}) SELECT count(DISTINCT run_id) + sum(1.5) AS value FROM ${RUNS} JOIN j USING (job_id)`,
    withJobs(`SELECT * FROM ${JOBS} WHERE tags['team'] IS NULL QUALIFY ${NEWEST} = 1`),
  ],
  opaque_relation: [
    `FROM ${RUNS} |> AGGREGATE count(*) AS value`,
    'SELECT count(*) AS value FROM billing.usage',
    'SELECT count(*) AS value FROM main.reports.usage_view',
    "SELECT count(*) AS value FROM IDENTIFIER(lower('system.billing.usage'))",
    "SELECT count(*) AS value FROM read_files('/tmp/x')",
    'SELECT count(*) AS value FROM system.sharing.materialization_history',
  ],
};

const RIGHT = [
  `SELECT sum(q) AS value FROM (SELECT usage_metadata.cluster_id, sum(usage_quantity) AS q FROM ${USAGE} GROUP BY 1)
   NATURAL JOIN (SELECT cluster_id, avg(cpu_user_percent) AS cpu FROM ${NODES} GROUP BY 1)`,
  `SELECT sum(usage_quantity) * 0.9 AS value FROM ${USAGE}`,
  `SELECT sum(0.5 * usage_quantity) AS value FROM ${USAGE}`,
  `SELECT count(usage_quantity) * 0.25 AS value FROM ${USAGE}`,
  sumJoinedToNodes(`(SELECT workspace_id, cluster_id, avg(cpu_user_percent) FROM ${NODES} GROUP BY ALL)`),
  sumJoinedToNodes(`(SELECT DISTINCT cluster_id FROM ${NODES} WHERE cpu_user_percent < 5)`),
  sumJoinedToNodes(NODES, 'max(usage_quantity)'),
  sumJoinedToNodes(
    `(SELECT cluster_id, instance_id, count(*) / sum(count(*)) OVER (PARTITION BY cluster_id) AS share FROM ${NODES} GROUP BY 1, 2)`,
    'sum(usage_quantity * share)',
  ),
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN {{source "job_runs"}} r ON ${SAME_RUN}`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN (SELECT job_id, count(DISTINCT run_id) FROM ${RUNS} GROUP BY 1) r ON ${SAME_JOB}`,
  priced({ join: 'JOIN', count: '' }),
  priced({ count: '' }),
  priced({ where: "WHERE p.currency_code = 'USD'" }),
  `SELECT sum(usage_quantity) * 1.1 AS value FROM ${USAGE}`,
  `WITH j AS (SELECT job_id FROM ${JOBS}) SELECT count(DISTINCT run_id) AS value FROM ${RUNS} JOIN j USING (job_id)`,
  `SELECT max(q) AS value FROM (SELECT usage_quantity AS q FROM ${USAGE} u JOIN ${JOBS} j ON u.usage_metadata.job_id = j.job_id)`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN (SELECT DISTINCT run_id FROM ${RUNS}) r ON ${SAME_RUN}`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} u JOIN ${RUNS} r ON ${SAME_RUN} AND r.result_state = 'FAILED'`,
  `SELECT max(s) AS value FROM (SELECT sum(timestampdiff(SECOND, period_start_time, period_end_time)) AS s FROM ${RUNS} GROUP BY run_id)`,
  `SELECT count(*) AS value FROM {{source "jobs"}} j LEFT JOIN ${RUNS} r ON r.job_id = j.job_id WHERE r.run_id IS NULL`,
  `SELECT count(*) AS value FROM ${USAGE} WHERE sku_name NOT IN (SELECT sku_name FROM ${PRICES})`,
  `SELECT count(*) AS value FROM ${USAGE} u WHERE NOT EXISTS (SELECT 1 FROM ${PRICES} p WHERE p.sku_name = u.sku_name)`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} LEFT ANTI JOIN ${PRICES} USING (sku_name)`,
  `SELECT sum(q * rate) AS value, count_if(rate IS NULL) AS unpriced FROM (
     SELECT usage_quantity AS q, (SELECT max_by(p.pricing.effective_list.default, p.price_start_time) ${PRICE_THEN}) AS rate FROM ${USAGE} u)`,
  `SELECT sum(usage_quantity * rate) AS value, count_if(rate IS NULL) AS unpriced FROM ${USAGE} u LEFT JOIN LATERAL (
     SELECT p.pricing.effective_list.default AS rate ${PRICE_THEN} ORDER BY p.price_start_time DESC LIMIT 1) ON true`,
  priced({ join: `LEFT JOIN (WITH usd AS (SELECT * FROM ${PRICES}) SELECT * FROM usd) p ON ${KEYS} AND ${DURING} --` }),
  priced({ where: 'WHERE p.price_end_time IS NULL OR p.price_end_time > u.usage_start_time' }),
  'SELECT coalesce(try_divide(sum(IF(cloud = \'AWS\', cost, 0)), sum(cost)), 1) AS value FROM {{source "usage"}}',
  `WITH d AS (SELECT sum(usage_quantity) AS q FROM ${USAGE} GROUP BY usage_date), t AS (SELECT avg(q) * 1.5 AS ceiling FROM d)
   SELECT count(*) AS value FROM d, t WHERE q > ceiling`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} WHERE record_type <> 'ORIGINAL'`,
  `SELECT max(usage_quantity) AS value FROM ${USAGE} WHERE usage_quantity > 0`,
  `SELECT max(n) AS value FROM (SELECT count(*) OVER (PARTITION BY run_id) AS n FROM ${RUNS})`,
  `SELECT max(n) AS value FROM (SELECT result_state, count(*) AS n FROM ${RUNS} GROUP BY 1 HAVING result_state = 'FAILED')`,
  `SELECT count(*) AS value FROM ${USAGE} u LEFT SEMI JOIN ${RUNS} r ON r.run_id = u.usage_metadata.job_run_id`,
  `SELECT sum(usage_quantity) AS value FROM ${USAGE} WHERE usage_metadata.job_id IN (SELECT job_id FROM ${JOBS}, LATERAL explode(tags) WHERE key = 'team')`,
  withJobs(`SELECT DISTINCT workspace_id, job_id FROM ${JOBS}`),
  withJobs(`SELECT * FROM ${JOBS} QUALIFY ${NEWEST} = 1 AND delete_time IS NULL`),
  withJobs(`SELECT *, ${NEWEST} AS rn FROM ${JOBS} QUALIFY rn = 1`),
  withJobs(`SELECT * FROM (SELECT *, ${NEWEST} AS rn FROM ${JOBS}) WHERE rn = 1 AND delete_time IS NULL`),
  withJobs(
    `SELECT * FROM ${JOBS} v WHERE delete_time IS NULL AND change_time = (SELECT max(change_time) FROM ${JOBS} WHERE job_id = v.job_id)`,
  ),
  withJobs(
    `SELECT * FROM ${JOBS} WHERE (job_id, change_time) IN (SELECT job_id, max(change_time) FROM ${JOBS} GROUP BY 1)`,
  ),
  withJobs(
    `SELECT * FROM ${JOBS} JOIN (SELECT job_id, max(change_time) AS change_time FROM ${JOBS} GROUP BY 1) USING (job_id, change_time)`,
  ),
  withJobs(
    `SELECT v.* FROM ${JOBS} v WHERE NOT EXISTS (SELECT 1 FROM ${JOBS} n WHERE n.job_id = v.job_id AND n.change_time > v.change_time)`,
  ),
  withJobs(`SELECT job_id, first(name) AS name FROM (SELECT * FROM ${JOBS} ORDER BY change_time DESC) GROUP BY job_id`),
  withJobs('SELECT * FROM {{source "job_versions"}} WHERE delete_time IS NULL'),
  priced(),
  priced({
    on: 'ON coalesce(p.price_end_time, now()) > u.usage_end_time AND p.sku_name = u.sku_name AND p.price_start_time <= u.usage_end_time AND p.cloud = u.cloud',
  }),
  priced({ on: 'USING (cloud, sku_name, usage_unit)', where: `WHERE p.sku_name IS NULL OR (${DURING})` }),
  priced({ price: 'p.pricing.effective_list.default * 0.85', count: ', count(*) - count(p.pricing) AS unpriced' }),
  priced({
    price: 'coalesce(p.pricing.effective_list.default, p.pricing.default, 0)',
    where: "WHERE record_type IN ('ORIGINAL', 'RETRACTION', 'RESTATEMENT')",
  }),
  `WITH rates(provider, sku, since, until, rate) AS (
     SELECT cloud, sku_name, price_start_time, coalesce(price_end_time, TIMESTAMP '9999-01-01'), pricing.effective_list.default FROM ${PRICES}
   ), billed AS (SELECT * FROM ${USAGE}), costed AS (
     SELECT usage_quantity * rate AS cost, rate FROM billed LEFT JOIN rates ON provider = cloud AND sku = sku_name AND usage_end_time >= since AND usage_end_time < until
   ) SELECT sum(cost) AS value, sum(CASE WHEN rate IS NULL THEN 1 ELSE 0 END) AS missing FROM costed`,
  'SELECT sum(cost) AS value FROM {{source "usage"}}',
  `SELECT count(*) AS value FROM ${USAGE} u LEFT ANTI JOIN ${PRICES} p ON ${KEYS} AND ${DURING}`,
  `SELECT 100.0 * sum(IF(cloud = 'AWS', usage_quantity, 0)) / sum(usage_quantity) AS value FROM ${USAGE}`,
  `WITH d AS (SELECT usage_date, sum(usage_quantity) AS q FROM ${USAGE} GROUP BY 1) SELECT count(*) AS value FROM d WHERE q > 0 AND q > 1.5 * (SELECT avg(q) FROM d)`,
  `SELECT count(*) AS value FROM ${USAGE} WHERE record_type = 'RETRACTION'`,
  `SELECT count(DISTINCT workspace_id, job_id, run_id) AS value FROM ${RUNS}`,
  `SELECT count(*) AS value FROM ${RUNS} WHERE result_state IS NOT NULL`,
  `SELECT count(*) AS value FROM (SELECT run_id, count(*) AS slices FROM ${RUNS} GROUP BY workspace_id, job_id, run_id)`,
  `WITH j AS (SELECT * FROM ${JOBS} QUALIFY row_number() OVER (PARTITION BY workspace_id, job_id ORDER BY change_time DESC) = 1)
   SELECT count(DISTINCT run_id) AS value FROM ${RUNS} JOIN j USING (workspace_id, job_id)`,
  `SELECT count(DISTINCT run_id) AS value FROM ${RUNS} r
   JOIN (SELECT *, row_number() OVER (PARTITION BY workspace_id, job_id ORDER BY change_time DESC) AS rn FROM ${JOBS}) j ON j.job_id = r.job_id AND j.rn = 1`,
  `SELECT count(DISTINCT run_id) AS value FROM ${RUNS} JOIN (SELECT job_id, max_by(name, change_time) AS name FROM ${JOBS} GROUP BY job_id) USING (job_id)`,
  `SELECT count(DISTINCT run_id) AS value FROM ${RUNS} r LEFT SEMI JOIN ${JOBS} j ON r.job_id = j.job_id`,
  `SELECT count(*) AS value FROM ${USAGE}, LATERAL explode(map_keys(custom_tags)) AS t(tag)`,
];

const remote = { target: '{ type: databricks, warehouse_id: abc, retention_days: 3650 }' };

describe.each(Object.entries(WRONG))('%s', (code, queries) => {
  test.each(queries)('%s', async (sql) => {
    expect((await planOf(sqlCheck(sql), remote)).codes).toEqual([code]);
    expect((await planOf(sqlCheck(sql, `window: 30d\nallow_sql: [${code}]`), remote)).codes).toEqual([]);
  });
});

test.each(RIGHT)('trips no rule: %s', async (sql) => {
  expect(await planOf(sqlCheck(sql), remote)).toMatchObject({ codes: [], warnings: [] });
});

test.each([
  [`SELECT count(*) AS value FROM ${JOBS}`, ['unversioned_join']],
  [`SELECT count(DISTINCT job_id) AS value FROM ${JOBS} WHERE tags['team'] IS NULL`, ['unversioned_join']],
  [`SELECT count(DISTINCT job_id) AS value FROM ${JOBS} WHERE workspace_id = '1'`, []],
  [`SELECT count(*) AS value FROM ${JOBS} WHERE change_time > now() - INTERVAL 1 DAY AND name = 'etl'`, []],
  [`SELECT max(n) AS value FROM (SELECT count(*) AS n FROM ${JOBS} GROUP BY workspace_id, job_id)`, []],
  [`SELECT count(*) AS value FROM (SELECT * FROM ${JOBS} QUALIFY ${NEWEST} = 1) WHERE tags['team'] IS NULL`, []],
])('a table of versions is counted and filtered by its newest version: %s', async (sql, codes) => {
  expect((await planOf(sqlCheck(sql, 'labels: [jobs]'), remote)).codes).toEqual(codes);
});

test('a finding points at its line in the YAML file, and gives the fix', async () => {
  const { message } = await planOf(
    sqlCheck(priced({ where: "WHERE {{var \"team\"}} = 'x' AND u.record_type = 'ORIGINAL'" })),
    { config: 'vars: { team: a-long-name }' },
  );
  expect(message.split('\n').slice(1, 5)).toEqual([
    '  checks/all.yml:9:38',
    "  9 |       WHERE {{var \"team\"}} = 'x' AND u.record_type = 'ORIGINAL'",
    `    | ${' '.repeat(37)}${'^'.repeat(26)}`,
    expect.stringContaining('sum every row'),
  ]);
});
