import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';
import { planOf } from '../support/planning.js';

const LIMITS = { cluster_cpu: '50%', optimization_operations: '1', cost: '1', table_consumers: '1' };
const check = (metric, window, compare) =>
  `  - { id: a, metric: ${metric}, window: ${window}, ${compare ? `compare: ${compare}, ` : ''}expect: { at_most: ${compare ? '9%' : LIMITS[metric]} } }`;

test.each([
  ['cluster_cpu', '90d', undefined, 90],
  ['cluster_cpu', '2160h', undefined, 90],
  ['cluster_cpu', 'last_month', undefined, 62],
  ['cluster_cpu', '45d', 'previous_period', 90],
  ['cluster_cpu', '7d', 'usual', 35],
  ['cluster_cpu', 'month_to_date', 'previous_period', 62],
  ['optimization_operations', '180d', undefined, 180],
  ['optimization_operations', 'quarter_to_date', undefined, 92],
  ['cost', '365d', undefined, 365],
  ['cost', 'last_quarter', 'previous_period', 275],
  ['cost', '{ from: 2026-01-16, to: 2026-02-01 }', undefined, 365],
])('%s over %s (%s) plans, reaching %i days', async (metric, window, compare, days) => {
  expect((await planOf(check(metric, window, compare))).checks).toMatchObject([{ reach_days: days }]);
});

test.each([
  ['cluster_cpu', '91d', undefined, 'Use 90d or less'],
  ['cluster_cpu', '13w', undefined, 'needs 91 days; the table keeps 90'],
  ['cluster_cpu', 'quarter_to_date', undefined, 'needs 92 days on its longest day'],
  ['cluster_cpu', '46d', 'previous_period', 'Use 45d or less'],
  ['cluster_cpu', 'last_month', 'previous_period', 'needs 92 days'],
  ['optimization_operations', '181d', undefined, 'the table keeps 180'],
  ['optimization_operations', 'last_quarter', undefined, 'needs 184 days'],
  ['cost', '366d', undefined, 'system.billing.usage'],
  ['cost', '7d', 'year_before', 'drop the comparison'],
  ['cost', '{ from: 2026-01-15, to: 2026-02-01 }', undefined, 'Start on 2026-01-16 or later'],
  ['table_consumers', '400d', undefined, 'lineage API'],
])('%s over %s (%s) is refused', async (metric, window, compare, words) => {
  expect(await planOf(check(metric, window, compare))).toEqual({
    codes: ['past_retention'],
    message: expect.stringContaining(words),
  });
});

test("the target's retention_days replaces the catalog's, either way", async () => {
  const on = (days) => ({ target: `{ type: files, path: ., retention_days: ${days} }` });
  expect((await planOf(check('cluster_cpu', '120d'), on(120))).codes).toEqual([]);
  expect((await planOf(check('cost', '31d'), on(30))).codes).toEqual(['past_retention']);
});

test('--rerun-on refuses what will have expired by then', async () => {
  // The window starts on 2026-12-16 at noon, and 90 days later is 2027-03-16 at noon.
  expect((await planOf(check('cluster_cpu', '30d'), { rerunOn: '2027-03-16' })).codes).toEqual([]);
  expect((await planOf(check('cluster_cpu', '30d'), { rerunOn: '2027-03-17' })).message).toContain(
    'needs 91 days on 2027-03-17',
  );
});

test('a warehouse counts reach from today, and an export from the as-of time', async () => {
  expect((await planOf(check('cost', '7d'), { asOf: '2021-01-01' })).codes).toEqual([]);
  expect(
    (await planOf(check('cost', '7d'), { asOf: '2021-01-01', target: '{ type: databricks, warehouse_id: abc }' }))
      .message,
  ).toContain('counted from today');
});

test('run refuses with exit 2 and the place, before it looks for credentials', async () => {
  const cwd = folderWith({
    'lakegate.yml': 'targets:\n  prod: { type: databricks, warehouse_id: abc }\n',
    'checks/compute.yml':
      'checks:\n  - id: cpu\n    metric: cluster_cpu\n    window: 120d\n    expect: { at_least: 20% }\n',
  });
  const { code, stderr } = await lakegate(['run'], { cwd });
  expect(code).toBe(2);
  expect(stderr).toBe(`error[past_retention]: 120d exceeds the retention of system.compute.node_timeline
  checks/compute.yml:4:13
  4 |     window: 120d
    |             ^^^^ needs 120 days; the table keeps 90
  Use 90d or less, or set retention_days on the target if your account keeps more.
`);
});
