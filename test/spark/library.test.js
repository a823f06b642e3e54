import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { getSourceInputs } from '../../src/catalog/sources.ts';
import { expectRealAccountResults, REAL_ACCOUNT_CASES } from '../library/real-accounts.js';
import { folderWith, lakegate } from '../support/cli.js';
import { exportDemo } from '../support/export-demo.js';
import { sparkWarehouse } from '../support/spark.js';

/** A warehouse's retention counts from the real clock. This month's 15th also leaves a forecast its settled days. */
const AS_OF = `${new Date().toISOString().slice(0, 8)}15T12:00:00Z`;

let warehouse;
let targets;

beforeAll(async () => {
  const path = await exportDemo(folderWith(), AS_OF);
  warehouse = await sparkWarehouse(path);
  targets = {
    duckdb: { type: 'files', path, retention_days: 400 },
    spark: { ...parse(warehouse.target), retention_days: 400 },
  };
});
afterAll(() => warehouse.close());

async function onBothEngines(checks) {
  const cwd = folderWith({ 'lakegate.yml': JSON.stringify({ targets }), 'checks/all.yml': JSON.stringify({ checks }) });
  const results = [];
  for (const target of Object.keys(targets)) {
    const { stderr } = await lakegate(['run', '--target', target, '--as-of', AS_OF, '--json', target], {
      cwd,
      env: warehouse.env,
    });
    expect(stderr).toBe('');
    results.push(JSON.parse(readFileSync(join(cwd, target), 'utf8')).checks);
  }
  expect(results[0].filter(({ status }) => status === 'error')).toEqual([]);
  return results;
}

test('the whole library gives equal results on Spark and DuckDB', { timeout: 900_000 }, async () => {
  const [duckdb, spark] = await onBothEngines([{ use: '*' }]);
  expect(duckdb.length).toBeGreaterThanOrEqual(60);
  expect(spark).toEqual(duckdb);
});

test('so does every metric, and every dimension of every source', { timeout: 900_000 }, async () => {
  const checks = [...builtInCatalog.sources.values()].flatMap((source) => {
    const needsInput = ({ params }) =>
      Object.values({ ...source.params, ...params }).some((one) => one.default === undefined && !one.optional);
    const metrics = Object.entries(source.metrics ?? {}).filter(([, metric]) => !needsInput(metric));
    const window = ({ month_end }) =>
      source.time || getSourceInputs(builtInCatalog, source.source).windowed
        ? { window: month_end ? 'month_to_date' : '9d' }
        : {};
    const check = ([metric, definition], more) => ({
      metric,
      ...window(definition),
      expect: { at_least: 0 },
      severity: 'warn',
      ...more,
    });
    const dimensions = Object.entries(source.dimensions ?? {}).map(([name, { map }]) => (map ? `${name}.team` : name));
    return [
      ...metrics.map((metric) => check(metric)),
      ...(metrics[0] ? dimensions.map((name) => check(metrics[0], { by: [name] })) : []),
    ];
  });
  const [duckdb, spark] = await onBothEngines(
    checks.map((check, index) => ({ id: `${check.metric}-${index}`, ...check })),
  );
  expect(duckdb.length).toBeGreaterThan(200);
  expect(spark).toEqual(duckdb);
});

test('each shape of real accounts gives its expected outcome on both engines', { timeout: 900_000 }, async () => {
  const [duckdb, spark] = await onBothEngines(REAL_ACCOUNT_CASES.map(({ check }) => check));
  expectRealAccountResults(spark);
  expect(spark).toEqual(duckdb);
});
