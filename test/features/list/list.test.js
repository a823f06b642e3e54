import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../../support/cli.js';

const project = folderWith({
  'lakegate.yml': 'targets: { prod: { type: databricks, retention_days: 730 } }',
  'sources/a.yml': 'source: usage\nmetrics: { mine: { value: spend, unit: money } }',
  'checks/a.yml':
    'checks: [{ use: cost/spike, owner: finance }, { id: b, sql: SELECT 1 AS value, expect: { equals: 1 } }]',
});
const rows = async (args, cwd) => JSON.parse((await lakegate(['list', ...args, '--format', 'json'], { cwd })).stdout);
const having = (fields) => expect.objectContaining(fields);

test("tables have their own retention with no project, and the target's within one", async () => {
  expect(await rows(['tables'])).toContainEqual(
    having({ table: 'system.compute.node_timeline', retention_days: '90' }),
  );
  expect(await rows(['tables'], project)).toContainEqual(
    having({ table: 'system.billing.usage', retention_days: '730' }),
  );
  expect(await rows(['tables', 'system.billing.usage'])).toContainEqual({
    column: 'usage_quantity',
    type: 'DECIMAL(38,18)',
  });
});

test("metrics include the project's own, and each has its dimensions", async () => {
  expect(await rows(['metrics'], project)).toContainEqual(having({ metric: 'mine', source: 'usage', unit: 'money' }));
  expect(await rows(['metrics', 'untagged_cost_share'])).toEqual(
    expect.arrayContaining([having({ name: 'tag.KEY', under: 'where, by' }), having({ name: 'tags', under: 'with' })]),
  );
  expect(await lakegate(['list', 'metrics', 'cots'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean cost?'),
  });
});

test("checks are the project's, or the library's with what they need", async () => {
  expect(await rows(['checks'], project)).toMatchObject([
    { id: 'cost/spike', owner: 'finance' },
    { id: 'b', metric: 'sql' },
  ]);
  expect(await rows(['checks', 'cost/budget', '--library'], project)).toMatchObject([
    { id: 'cost/budget', needs: 'expect' },
  ]);
});
