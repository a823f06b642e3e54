import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith } from '../support/cli.js';
import { sparkWarehouse } from '../support/spark.js';
import { engineOn } from '../support/warehouse-engine.js';

const folder = folderWith();
let warehouse;
let engine;

beforeAll(async () => {
  warehouse = await sparkWarehouse(folder, { timeZone: 'Asia/Kolkata' });
  await warehouse.sql(`INSERT OVERWRITE DIRECTORY '${folder}/billing/usage' USING parquet
    SELECT 'a' AS sku_name, named_struct('job_id', '1') AS usage_metadata`);
  engine = engineOn(warehouse);
});
afterAll(async () => {
  await engine.close();
  await warehouse.close();
});

const values = [
  ['9007199254740993L', 'number', '9007199254740993'],
  ['-9223372036854775807L - 1', 'number', '-9223372036854775808'],
  ['12345678901234567890.123456789012345678', 'number', '12345678901234567890.123456789012345678'],
  ['CAST(0 AS DECIMAL(38, 18))', 'number', '0'],
  ['CAST(0.00000001 AS DECIMAL(38, 18))', 'number', '0.00000001'],
  ['0.1D + 0.2D', 'number', '0.30000000000000004'],
  ['0.1F', 'number', '0.1'],
  ['-3Y', 'number', '-3'],
  ['1 < 2', 'boolean', 'true'],
  ["''", 'string', ''],
  ["'Zürich 😀'", 'string', 'Zürich 😀'],
  ['NULL', 'string', null],
  ['CAST(NULL AS BIGINT)', 'number', null],
  ["DATE '2027-01-02'", 'date', '2027-01-02'],
  ["TIMESTAMP '2027-01-02 15:04:10Z'", 'timestamp', '2027-01-02T15:04:10Z'],
  ["TIMESTAMP '2027-01-02 15:04:05.000001+01:00'", 'timestamp', '2027-01-02T14:04:05.000001Z'],
  ["TIMESTAMP '2027-01-02 15:04:05.120'", 'timestamp', '2027-01-02T15:04:05.12Z'],
  ["hour(TIMESTAMP '2027-01-02 23:30:00Z')", 'number', '23'],
  [`array('a","b', 'c\\\\', NULL)`, 'json', '["a\\",\\"b","c\\\\",null]'],
  ['map(1, 9007199254740993L)', 'json', '{"1":9007199254740993}'],
  [
    "named_struct('at', TIMESTAMP '2027-01-02 15:04:05.5Z', 'none', CAST(NULL AS INT))",
    'json',
    '{"at":"2027-01-02T15:04:05.5Z","none":null}',
  ],
];

test('every value is exact text, in UTC whatever the session’s default', async () => {
  const { columns, rows } = await engine.run(`SELECT ${values.map(([sql]) => `${sql} AS same`).join(', ')}`);
  expect(values.map(([sql], index) => [sql, columns[index].kind, rows[0][index]])).toEqual(values);
  expect(new Set(columns.map(({ name }) => name))).toEqual(new Set(['same']));
});

test('a query with nested values keeps its order, and may have CTEs, a semicolon and a last comment', async () => {
  const { rows } = await engine.run(`WITH r AS (SELECT id FROM range(0, 3, 1, 3))
    SELECT id, array(id) FROM r WHERE ';' <> '' ORDER BY id DESC; -- it's newest first`);
  expect(rows).toEqual([
    ['2', '[2]'],
    ['1', '[1]'],
    ['0', '[0]'],
  ]);
});

test('a query runs once and as it was written, unless it returns nested values', async () => {
  warehouse.reset();
  const queries = ['SELECT sku_name FROM system.billing.usage', 'SELECT * FROM system.billing.usage WHERE false'];
  expect((await engine.run(queries[0])).rows).toEqual([['a']]);
  expect((await engine.run(queries[1])).columns.map(({ kind }) => kind)).toEqual(['string', 'json']);
  expect(warehouse.statements()).toEqual(queries);
});

test('every chunk is fetched, even when the answer to one fetch is lost', async () => {
  warehouse.inject({ method: 'FetchResults', drop: 'after', times: 1 });
  const { rows } = await engine.run('SELECT id FROM range(250000)');
  expect(rows.length).toBe(250_000);
  expect(rows.every(([id], index) => id === String(index))).toBe(true);
});

test.each([
  ['SELECT 1 FROM system.access.audit', 'missing_table', { table: 'access.audit' }, /^\[TABLE_OR_VIEW_NOT_FOUND] The/],
  ['SELECT u.cloud FROM system.billing.usage u', 'missing_column', { column: 'cloud' }, /^\[UNRESOLVED_COLUMN/],
  ['SELECT usage_metadata.app FROM system.billing.usage', 'missing_column', { column: 'app' }, /^\[FIELD_NOT_FOUND]/],
  ["SELECT CAST('[TABLE_OR_VIEW_NOT_FOUND]' AS INT)", 'statement', {}, /^\[CAST_INVALID_INPUT]/],
  ['SELECT id / 0 FROM range(1)', 'statement', {}, /^\[DIVIDE_BY_ZERO]/],
  ['SELEC 1', 'statement', {}, /^\[PARSE_SYNTAX_ERROR]/],
])('%s is a %s fault, told in one line', async (sql, fault, about, message) => {
  const error = await engine.run(sql).catch((thrown) => thrown);
  expect({ fault: error.fault, about: error.about }).toEqual({ fault, about });
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('\n');
});
