import { readFileSync } from 'node:fs';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { lakegate } from '../support/cli.js';
import { sparkWarehouse } from '../support/spark.js';
import {
  asOf,
  auditDenied,
  budget,
  cpu,
  denials,
  lateEvening,
  projectWith,
  smallAccount,
} from '../support/spark-account.js';

const folder = await smallAccount();
const warehouse = await sparkWarehouse(folder);
beforeEach(() => warehouse.reset());
afterAll(() => warehouse.close());

async function run(checks, { on = warehouse, target = on.target } = {}) {
  const cwd = projectWith(target, ...checks);
  const args = ['run', '--as-of', asOf, '--json', 'results.json'];
  const output = await lakegate(args, { cwd, env: on.env });
  expect(output.stdout + output.stderr).not.toMatch(/\n\s+at /);
  expect(output.code, output.stderr).not.toBe(2);
  const json = readFileSync(`${cwd}/results.json`, 'utf8');
  const results = Object.fromEntries(JSON.parse(json).checks.map((check) => [check.id, check]));
  const outcomes = Object.values(results).map(({ id, status, reason, value }) => `${id} ${reason ?? status} ${value}`);
  return { ...output, results, outcomes };
}

async function otherWarehouse(options) {
  const other = await sparkWarehouse(folder, options);
  onTestFinished(() => other.close());
  return other;
}

test('a starting warehouse, a 429 and a dropped connection change no value', async () => {
  warehouse.inject({ method: 'OpenSession', status: 503, times: 2 });
  warehouse.inject({ sql: /usage/, status: 429, times: 1 });
  warehouse.inject({ method: 'FetchResults', drop: 'after', times: 2 });
  const { code, outcomes, stderr } = await run([budget, denials]);
  expect(outcomes).toEqual(['budget pass 35', 'denials pass 0']);
  expect(stderr).toBe('Waiting up to 600 s for the warehouse: it is starting or busy.\n');
  expect(code).toBe(0);
  expect(warehouse.statements().filter((sql) => !sql.startsWith('/* lakegate */'))).toEqual([]);
});

test('a denied schema and a missing table touch only the checks that need them', async () => {
  warehouse.inject(auditDenied);
  const { code, outcomes, results } = await run([budget, denials, cpu]);
  expect(outcomes).toEqual(['budget pass 35', 'denials schema_unavailable null', 'cpu schema_unavailable null']);
  expect(results.denials.message).toContain('GRANT USE SCHEMA, SELECT ON SCHEMA system.access');
  expect(results.cpu.message).toContain('may not be enabled');
  expect(code).toBe(3);
});

test('a column that this cloud lacks touches only the check that needs it', async () => {
  const serverless =
    '{ id: serverless, metric: cost, where: { serverless: true }, window: 7d, expect: { at_most: 1 } }';
  const { code, outcomes, results } = await run([budget, serverless]);
  expect(outcomes).toEqual(['budget pass 35', 'serverless not_visible null']);
  expect(results.serverless.message).toContain('product_features');
  expect(code).toBe(3);
});

test('"returned too much data" fails the long window alone, and narrows the probe', async () => {
  const error = 'System Table query returned too much data. Please repeat query with more selective predicates.';
  const namesOldDate = (sql) => (sql.match(/(?<=DATE ')[\d-]+/g) ?? []).some((date) => date < lateEvening(100));
  const spansToday = (sql) => !/probe/.test(sql) || !sql.includes(' OR ');
  warehouse.inject({ sql: { test: (sql) => namesOldDate(sql) && spansToday(sql) }, error });
  const year = '{ id: year, metric: cost, window: 300d, expect: { at_most: 1000 } }';
  const { code, outcomes, results } = await run([budget, year]);
  expect(outcomes).toEqual(['budget pass 35', 'year error null']);
  expect(results.year.message).toContain('too much data');
  expect(code).toBe(3);
});

test('one bad check in a shared statement errors alone, and a breach beside it still fails', async () => {
  warehouse.inject({ sql: /poison/, replaceWith: "SELECT raise_error('a bad row') FROM range(1)" });
  const team = (name) =>
    `{ id: ${name}, metric: cost, where: { tag.team: ${name} }, window: 7d, expect: { at_most: 30 } }`;
  const { code, outcomes, results } = await run([budget, team('poison'), team('web')]);
  expect(outcomes).toEqual(['budget pass 35', 'poison error null', 'web fail 35']);
  expect(results.poison.message).toContain('a bad row');
  expect(code).toBe(1);
});

test('the session’s default time zone moves no row to another day or hour', async () => {
  const daily = '{ id: daily, metric: dbus, by: [day, hour], window: yesterday, expect: { at_most: 10 } }';
  const own = `{ id: own, window: 7d, sql: "SELECT max(hour(event_time)) AS value FROM system.access.audit", expect: { equals: 23 } }`;
  const { results } = await run([daily, own], { on: await otherWarehouse({ timeZone: 'Asia/Tokyo' }) });
  expect(results.daily.groups).toMatchObject([{ key: { day: lateEvening(1).slice(0, 10), hour: '23' }, value: '10' }]);
  expect(results.own).toMatchObject({ status: 'pass', value: '23' });
});

test('the target’s catalog stands in for system', async () => {
  const on = await otherWarehouse({ catalog: 'mirror' });
  const { outcomes, results } = await run([budget, cpu], { on });
  expect(outcomes).toEqual(['budget pass 35', 'cpu schema_unavailable null']);
  expect(results.cpu.message).toContain('ON SCHEMA mirror.compute');
  expect(on.statements().join()).not.toMatch(/\bsystem\b/);
});

const sleeping = "SELECT java_method('java.lang.Thread', 'sleep', 120000L) FROM range(1)";
const isRollUp = (sql) => sql.includes('usage_quantity');
const rollUpSleeps = { sql: { test: isRollUp }, replaceWith: sleeping };

test('a statement past its time limit is cancelled and errors', async () => {
  warehouse.inject({ sql: /usage/, replaceWith: sleeping });
  const target = '{ type: databricks, warehouse_id: abc123, statement_timeout: 10s }';
  const { code, outcomes, results } = await run([budget], { target });
  expect(outcomes).toEqual(['budget error null']);
  expect(results.budget.message).toContain('more than 10 s');
  expect(warehouse.callsOf('CancelOperation').length).toBeGreaterThanOrEqual(2);
  expect(code).toBe(3);
});

test.each([
  ['SIGHUP', 129],
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s cancels the running statement and closes the session', async (signal, exitCode) => {
  warehouse.inject(rollUpSleeps);
  const running = lakegate(['run'], { cwd: projectWith(warehouse.target, budget), env: warehouse.env });
  // The session's own statement and the probe have ended, so the one that remains is asleep on Spark.
  await expect.poll(() => warehouse.callsOf('CloseOperation').length, { timeout: 100_000 }).toBe(2);
  running.child.kill(signal);
  const { code, stdout, stderr } = await running;
  expect({ code, stdout }).toEqual({ code: exitCode, stdout: '' });
  expect(stderr).toContain(`Stopped by ${signal}`);
  const methods = warehouse.calls.map(({ method }) => method).filter((method) => method !== 'GetOperationStatus');
  expect(methods.slice(-3)).toEqual(['CancelOperation', 'CloseOperation', 'CloseSession']);
});
