import { expect, test } from 'vitest';
import { query } from '../../dist/index.js';
import { folderWith } from '../support/cli.js';
import { planOf, sqlCheck } from '../support/planning.js';

const VARS = 'vars: { days: 5, catalog: system, range: { min: 2027-01-01, hours: 2 } }';
const project = folderWith({ 'lakegate.yml': `name: t\n${VARS}\ntargets: { prod: { type: files, path: . } }` });
const databricks = { target: '{ type: databricks, warehouse_id: abc }', config: VARS };
const COUNT = 'SELECT count(*) AS value FROM';

test.each([
  ["SELECT DATE '2027-01-15' - INTERVAL :days DAYS", '2027-01-10'],
  ['SELECT string(TIMESTAMP :range.min + INTERVAL -:days DAYS :range.hours HOURS 1 MINUTE)', '2026-12-27 02:01:00'],
  [`SELECT interval:days FROM (SELECT '{"days": 9}' AS interval)`, '9'],
  ["-- header\nSET ansi_mode = true;\nset `spark.sql.ansi.enabled` = 'TRUE'; SELECT :days;", '5'],
  ["SELECT count(part) FROM LATERAL VIEW explode(split('a,b', ',')) AS part", '2'],
  ["SELECT IDENTIFIER('t.' || :catalog) FROM VALUES (3) AS t(system)", '3'],
  ['SELECT current_date FROM VALUES (7) AS t(current_date)', '7'],
  ['WITH p AS (SELECT 8 AS current_date) SELECT current_date FROM (SELECT * FROM p)', '8'],
  ['SELECT typeof(current_date()) FROM VALUES (7) AS t(current_date)', 'date'],
  ['SELECT typeof(current_date) AS current_date', 'date'],
])('query runs %s', async (sql, expected) => {
  expect((await query({ project, sql })).rows).toEqual([[expected]]);
});

test.each([
  ['SET ansi_mode = false; SELECT 1', /SET is not a read-only query/],
  ['SET ansi_mode = true; DROP TABLE t', /DROP is not a read-only query/],
  ['SET ansi_mode = true;\nSELECT missing', /query:2:8/],
  ["SELECT IDENTIFIER('java_' || 'method')('java.util.UUID', 'randomUUID')", /acts outside the query/],
  ['SELECT INTERVAL :unset DAYS', /no variable unset/],
])('query rejects %s', async (sql, message) => {
  await expect(query({ project, sql })).rejects.toThrow(message);
});

test.each([
  [`SET ansi_mode = true;\n${COUNT} system.access.audit;`, /\(\s*SELECT count/],
  [`${COUNT} system.access.audit WHERE event_date >= current_date - INTERVAL :days DAYS`, /INTERVAL +5 +DAYS/],
  [`${COUNT} IDENTIFIER('system.access.audit')`, /FROM system\.access\.audit WHERE event_date BETWEEN/],
  [`${COUNT} IDENTIFIER(:catalog || '.access.audit') a`, /FROM system\.access\.audit WHERE event_date BETWEEN/],
  [
    `${COUNT} system.access.audit WHERE action_name IN (SELECT part FROM LATERAL VIEW explode(array('a')) AS part)`,
    /FROM LATERAL VIEW explode/,
  ],
])('a check on a Databricks target accepts %s', async (sql, expected) => {
  const { codes, statements } = await planOf(sqlCheck(sql), databricks);
  expect(codes).toEqual([]);
  expect(statements.at(-1).sql).toMatch(expected);
  expect(statements.at(-1).sql).not.toMatch(/\bSET\b|IDENTIFIER/);
});
