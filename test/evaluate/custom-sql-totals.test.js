import { expect, test } from 'vitest';
import { query, run } from '../../dist/index.js';
import { Exact } from '../../src/model/decimal.ts';
import { accountsOn, billing, onFiles } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { createPriceJoin, defineCustomSqlTotalTests } from './custom-sql-totals.js';

const account = accountsOn(onFiles);
defineCustomSqlTotalTests(account);

test('cost by tag and cost by job run equal the cost metric on the demo', async () => {
  const cost = 'sum(u.usage_quantity * p.pricing.effective_list.default) AS value';
  const checks = [
    {
      id: 'tag-sql',
      by: ['team'],
      sql: `SELECT u.custom_tags['team'] AS team, ${cost} ${createPriceJoin('LEFT JOIN')} GROUP BY ALL`,
    },
    { id: 'tag-metric', by: ['tag.team'], metric: 'cost' },
    {
      id: 'run-sql',
      by: ['run'],
      sql: `SELECT u.usage_metadata.job_run_id AS run, ${cost} ${createPriceJoin('JOIN')} GROUP BY ALL`,
    },
    { id: 'run-metric', by: ['job_run_id'], metric: 'cost' },
  ].map((check) => ({ ...check, window: '7d', expect: { at_most: 1_000_000 } }));
  const project = folderWith({ 'lakegate.yml': 'name: acme', 'checks/all.yml': JSON.stringify({ checks }) });
  const results = await run({ project, target: 'demo', asOf: '2027-01-05T06:00:00Z' });
  const getValues = (id) =>
    Object.fromEntries(
      results.checks
        .find((check) => check.id === id)
        .groups.map(({ key, status, value }) => [Object.values(key)[0], `${status} ${Exact(value).toFixed(6)}`]),
    );
  expect(Object.keys(getValues('tag-sql')).length).toBeGreaterThan(2);
  expect(getValues('tag-sql')).toEqual(getValues('tag-metric'));
  expect(Object.keys(getValues('run-sql')).length).toBeGreaterThan(20);
  expect(getValues('run-sql')).toEqual(getValues('run-metric'));
});

test("query prints the rules' findings on standard error", () =>
  account(billing(), async ({ command }) => {
    const sql = 'SELECT sum(usage_quantity) * 0.5 AS cost FROM system.billing.usage';
    const { code, stdout, stderr } = await command(['query', '--format', 'json', sql]);
    expect([code, JSON.parse(stdout)]).toEqual([0, [{ cost: '37' }]]);
    expect(stderr).toMatch(/warning\[price_hardcoded\].*query:1:8/s);
  }));

test('plan and run give the same diagnosis of a missing column', () =>
  account(billing(), async ({ command }) => {
    const checks = ['sum(usage_quantiy) AS value', 'sum(usage_quantity) AS total']
      .map(
        (item, index) =>
          `  - { id: c${index}, window: 7d, expect: { at_most: 1 }, sql: SELECT ${item} FROM system.billing.usage }\n`,
      )
      .join('');
    const [planned, executed] = await Promise.all(['plan', 'run'].map((name) => command([name], { checks })));
    expect(planned.stderr).toMatch(/unknown_column.*Did you mean usage_quantity.*missing_column/s);
    expect([executed.code, executed.stderr]).toEqual([2, planned.stderr]);
  }));

test('a variable that is quoted in YAML is a string', async () => {
  const project = folderWith({
    'lakegate.yml': `name: acme
vars: { id: '1', days: 1, flag: "true", ids: ['1', '2'], range: { min: '1', max: 2 }, replaced: '1' }
targets: { prod: { type: files, path: ., vars: { replaced: 1 } } }`,
  });
  const values = [':id', '{{var "id"}}', ':flag', ':ids[0]', ':range.min', ':days', ':range.max', ':replaced'];
  const { columns } = await query({ project, vars: { id: '7' }, sql: `SELECT ${values.join(', ')}` });
  expect(columns.map(({ kind }) => kind)).toEqual([...Array(5).fill('string'), ...Array(3).fill('number')]);
});
