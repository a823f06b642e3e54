import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { findMetric, getOptionalTableNotes } from '../../src/catalog/sources.ts';
import { AS_OF, DAY } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { exportDemo } from '../support/export-demo.js';
import { copyTo, withDuckdb } from '../support/local.js';

const isOptional = ({ source, metric }, { table }) => table in getOptionalTableNotes(builtInCatalog, source, metric);

const SEED = 20270315;
let estate;
let library;

const projectOn = (path, checks) =>
  folderWith({
    'lakegate.yml': JSON.stringify({ targets: { export: { type: 'files', path } } }),
    'checks/all.yml': JSON.stringify({ checks }),
  });

const judge = async (checks, options = {}, path = estate) =>
  (await run({ project: projectOn(path, checks), asOf: AS_OF, ...options })).checks;

beforeAll(async () => {
  estate = await exportDemo(folderWith(), AS_OF);
  library = await judge([{ use: '*' }]);
});

const METRICS = {
  cost: {
    limit: 300,
    by: ['tag.team', 'product', 'job', 'day'],
    where: [
      { 'tag.team': ['ml', 'web'] },
      { 'tag.team': 'mll' },
      { sku: { like: '%JOBS%' } },
      { cloud: { not: 'AWS' } },
    ],
  },
  dbus: { limit: 900, by: ['sku', 'workspace_id'], where: [{ 'tag.domain': 'finance' }, { 'tag.team': null }] },
  job_run_cost_avg: { limit: 5, by: ['job'], where: [{ job_name: 'nightly-etl' }] },
  job_duration_p95: { limit: '1h', by: ['job', 'workspace_id'], where: [{ job_id: '103' }] },
  job_failure_rate: { limit: '9%', by: ['job', 'day'], where: [{ job_name: { like: 'm%' } }] },
  query_time: { limit: '2h', by: ['warehouse', 'user'], where: [{ workspace_id: '1001' }] },
  warehouse_idle_share: { limit: '50%', by: ['warehouse'], where: [{ workspace_id: '1002' }] },
  table_reads: {
    limit: 20,
    by: ['user', 'hour', 'table'],
    where: [{ table: 'prod.finance.payroll' }, { table: 'prod.nope.nope' }],
  },
  table_consumers: { limit: 2, by: ['table', 'entity_type'], where: [{ table: 'prod.sales.orders' }] },
};

const anyCheck = fc.constantFrom(...Object.entries(METRICS)).chain(([metric, { limit, by, where }]) =>
  fc
    .record({
      by: fc.subarray(by).map((some) => some.slice(0, 2)),
      where: fc.constantFrom(undefined, ...where),
      window: fc.constantFrom('37h', '7d', '30d', 'yesterday', 'month_to_date', 'last_month', {
        from: '2027-02-03T05:17:00Z',
        to: '2027-02-11',
      }),
      compare: fc.constantFrom(undefined, undefined, 'previous_period'),
      side: fc.constantFrom('at_most', 'at_least'),
    })
    .map(({ by, side, compare, ...keys }) => {
      const compared = compare && !by.includes('day');
      return {
        metric,
        ...keys,
        ...(by.length > 0 && { by }),
        ...(compared && { compare }),
        expect: { [side]: compared ? '5%' : limit },
      };
    }),
);

test("a check's result is the same alone and among any others", async () => {
  const checks = (await fc.sample(anyCheck, { seed: SEED, numRuns: 45 })).map((check, index) => ({
    id: `c${index}`,
    ...check,
  }));
  const all = [...checks, { use: '*' }];
  const together = new Map((await judge(all)).map((result) => [result.id, result]));
  expect(new Set([...together.values()].map(({ status }) => status))).toEqual(
    new Set(['pass', 'fail', 'warn', 'inconclusive']),
  );
  const ids = [...together.keys()];
  const selections = [
    ...checks.map(({ id }) => [id]),
    ...(await fc.sample(fc.subarray(ids, { minLength: 1, maxLength: 12 }), { seed: SEED, numRuns: 10 })),
  ];
  for (const select of selections) {
    expect(await judge(all, { select })).toEqual(select.map((id) => together.get(id)));
  }
});

const DAMAGE = {
  removed: (file) => rmSync(file),
  emptied: (file, rewrite) => rewrite(file, 'false'),
  cut: (file, rewrite, { time_column }, from) =>
    rewrite(file, `${time_column} >= TIMESTAMPTZ '${new Date(from).toISOString()}'`),
};

const rewrite = (file, where) =>
  withDuckdb(async (duckdb) => {
    await copyTo(duckdb, `FROM '${file}' WHERE ${where}`, `${file}.new`);
    renameSync(`${file}.new`, file);
  });

test.each(Object.keys(DAMAGE))('no library check passes once a table that it rests on is %s', async (damage) => {
  const copy = folderWith();
  cpSync(estate, copy, { recursive: true });
  let judged = 0;
  for (const table of builtInCatalog.tables.values()) {
    const name = `system.${table.table}`;
    const holdsEvents = table.kind === 'events' || table.kind === 'timeline';
    // A table of names or tags may be empty. That of the objects which a check is about may not.
    const restsOn = ({ metric, evidence: { tables } }) =>
      !isOptional(findMetric(builtInCatalog, metric), table) &&
      (holdsEvents || damage === 'removed' ? tables : tables.slice(0, 1)).some((one) => one.name === name);
    const [daysLeft] = await fc.sample(fc.integer({ min: 1, max: 5 }), { seed: SEED + judged, numRuns: 1 });
    const from = Date.parse(AS_OF) - daysLeft * DAY;
    const isTouched = (check) =>
      restsOn(check) && (damage !== 'cut' || (holdsEvents && Date.parse(check.window.from) + DAY < from));
    const select = library.filter(isTouched).map(({ id }) => id);
    if (select.length === 0) continue;

    const file = `${join(copy, ...table.table.split('.'))}.parquet`;
    const whole = readFileSync(file);
    await DAMAGE[damage](file, rewrite, table, from);
    const passed = (await judge([{ use: '*' }], { select }, copy)).filter(
      ({ status }) => status === 'pass' || status === 'error',
    );
    expect(passed.map(({ id, status }) => `${id} ${status} without ${name}`)).toEqual([]);
    writeFileSync(file, whole);
    judged += select.length;
  }
  expect(judged).toBeGreaterThan(40);
});
