import { expect, test } from 'vitest';
import { query } from '../../../dist/index.js';
import { folderWith } from '../../support/cli.js';
import { planOf, sqlCheck } from '../../support/planning.js';

const AUDIT = 'system.access.audit';
const remote = { target: '{ type: databricks, warehouse_id: abc, catalog: mirror, retention_days: 3650 }' };
const sent = async (sql) => (await planOf(sqlCheck(sql), remote)).statements.at(-1).sql;

test.each([
  [`WITH table_a AS (FROM ${AUDIT}), b AS (FROM table_a) FROM b SELECT count(*) AS value`, 1],
  ['SELECT count(*) AS value FROM system /* . */ . `ACCESS`\r\n.audit', 1],
  [
    `SELECT count('😀') AS value FROM ${AUDIT} a, LATERAL (SELECT 1 FROM mirror.access.audit WHERE event_id = a.event_id)`,
    2,
  ],
  [`SELECT count(*) AS value FROM (TABLE ${AUDIT} EXCEPT ALL SELECT ${AUDIT}.* FROM ${AUDIT})`, 2],
  [
    `WITH audit AS (SELECT * FROM ${AUDIT}) SELECT count(*) AS value FROM audit ORDER BY (SELECT count(*) FROM ${AUDIT})`,
    2,
  ],
])('every table is windowed, in the catalog of the target: %s', async (sql, tables) => {
  const text = await sent(sql);
  expect(text.match(/\(SELECT \* FROM mirror\.access\.audit WHERE event_date BETWEEN/g)).toHaveLength(tables);
  expect(text.match(/access/gi)).toHaveLength(tables);
  expect(text).not.toMatch(/TABLE \(/);
});

test.each([
  ['event_date = CURRENT_DATE', "event_date = DATE '2027-01-15'"],
  ["event_date = 'Yesterday'", "event_date = DATE '2027-01-14'"],
  ["event_date = to_date('today')", "event_date = DATE '2027-01-15'"],
  ["event_time = 'now'::timestamp", "event_time = TIMESTAMP '2027-01-15 12:00:00+00:00'"],
  ['event_time = system.builtin.now()', "event_time = TIMESTAMP '2027-01-15 12:00:00+00:00'"],
  ['event_date = `current_date`', "event_date = DATE '2027-01-15'"],
  [
    '1 IN (SELECT `current_date` FROM (SELECT 1 AS current_date))',
    '1 IN (SELECT `current_date` FROM (SELECT 1 AS current_date))',
  ],
  ["action_name = 'today'", "action_name = 'today'"],
])('%s is sent as %s', async (written, pinned) => {
  expect(await sent(`SELECT count(*) AS value FROM ${AUDIT} WHERE ${written}`)).toContain(`WHERE ${pinned}\n`);
});

const project = folderWith({
  'lakegate.yml': `name: t
vars: { n: -3, id: '007', teams: [ml, "o'b"], range: { min: 2027-01-01, max: 2027-01-09 } }
targets: { prod: { type: files, path: . } }`,
});
const rowOf = async (sql, vars) => (await query({ project, sql, vars })).rows[0];

test.each(["x' OR '1'='1", 'back\\', `$\{x}`, '-- \n /*', '{{var "n"}} :n', '😀\r\n"`;', ''])(
  'the variable %j stays one literal',
  async (v) => {
    const sql = String.raw`SELECT r'\', {{var "v"}}, :v /* /* ' */ {{var "unset"}} */ -- it's {{ unset }} :unset`;
    expect(await rowOf(`${sql}\n;;`, { v })).toEqual(['\\', v, v]);
  },
);

test("a dashboard's parameters are the project's variables, and a JSON path is not one", async () => {
  const sql = `SELECT 1-:n, 1-{{var "n"}}, :id, array_contains(:teams, "o'b"), 'ml' IN (:teams), 'x' IN ({{var "teams"}}),
    datediff(:range.max, :range.min), doc:n FROM (SELECT '{"n": 9}' AS doc)`;
  expect(await rowOf(sql)).toEqual(['4', '4', '007', 'true', 'true', 'false', '8', '9']);
});

test('query shows where a table lacks its catalog', async () => {
  await expect(rowOf('SELECT :n FROM billing.usage')).rejects.toThrow(/query:1:16\n.*Write system.billing.usage\./s);
});

test('names that double at every step are followed once, and an endless chain is refused', async () => {
  const chain = (length) =>
    `WITH c0 AS (SELECT 1 AS n, event_date AS d FROM ${AUDIT}), ${Array.from(
      { length },
      (_, at) => `c${at + 1} AS (SELECT * FROM c${at} UNION ALL SELECT n + n, d FROM c${at})`,
    )} SELECT sum(n) AS value FROM c${length} WHERE d > current_date - 99`;
  expect((await planOf(sqlCheck(chain(80)))).codes).toEqual(['lookback_past_window']);
  expect((await planOf(sqlCheck(chain(3900)))).codes).toEqual(['sql_too_large']);
});

const WRONG = `SELECT count(*) AS value FROM ${AUDIT}\nWHERE {{var "v"}} = :v AND '😀' <> nope`;

test.each([
  ['a block', `|\n      ${WRONG.replace('\n', '\r\n      ')}`],
  ['a folded block', `>- # nope\n      ${WRONG.replace('\n', '\n\n      ')}`],
  ['plain text', WRONG.replace('\n', '\n      ')],
  ['single quotes', `'${WRONG.replaceAll("'", "''").replace('\n', '\n      ')}'`],
  ['double quotes', JSON.stringify(WRONG)],
])('a mistake is underlined where it stands in %s', async (_, scalar) => {
  const check = `  - id: a\n    window: 7d\n    expect: { equals: 0 }\n    sql: ${scalar}`;
  const lines = `checks:\n${check}`.split('\n');
  const { message } = await planOf(check, { config: 'vars: { v: a-long-value }' });
  expect(message).toContain(`checks/all.yml:${lines.length}:${lines.at(-1).lastIndexOf('nope') + 1}\n`);
});
