import { expect, test } from 'vitest';
import { AS_OF, exportOf, slice, usage } from '../../support/billing.js';
import { lakegate } from '../../support/cli.js';

const job = (job_id, name, rest) => ({ workspace_id: '1', job_id, name, change_time: '2026-06-01T00:00:00Z', ...rest });
const run = (job_id, run_id, start, result_state = 'SUCCEEDED', rest = {}) =>
  slice(start, result_state ? 30 : 60, { job_id, run_id, result_state, ...rest });
const bill = (job_id, job_run_id, start, quantity, { job_name, ...rest } = {}) =>
  usage(start, quantity, { usage_metadata: { job_id, job_run_id, job_name }, ...rest });

const cwd = exportOf({
  'lakeflow.jobs': [
    job('7', 'old name', { change_time: '2026-01-01T00:00:00Z' }),
    job('7', 'nightly_etl'),
    job('7', 'other', { workspace_id: '2' }),
    job('8', 'nightly_etl', { workspace_id: '2' }),
    job('9', '[dev analyst_1] nightly_etl'),
    job('10', 'nightly-etl'),
    job('11', 'shared', { delete_time: '2026-06-01T00:00:00Z' }),
    job('12', 'preview'),
  ],
  'lakeflow.job_run_timeline': [
    run('7', 'before', '2026-12-01T10'),
    run('7', 'repaired', '2027-01-10T10', 'FAILED'),
    run('7', 'repaired', '2027-03-01T10'),
    run('7', 'dear', '2027-03-02T10', 'FAILED'),
    run('7', 'skipped', '2027-03-03T10', 'SKIPPED'),
    run('7', 'recent', '2027-03-15T08'),
    run('7', 'going', '2027-03-14T10', null),
    run('7', 'dear', '2027-03-02T10', 'SUCCEEDED', { workspace_id: '2' }),
    run('8', '1', '2027-03-02T10', 'SUCCEEDED', { workspace_id: '2' }),
    run('9', '1', '2027-03-02T10'),
    run('11', '1', '2027-03-02T10'),
    run('12', '1', '2027-03-02T10'),
  ],
  'billing.usage': [
    bill('7', 'before', '2026-12-01T10', 900),
    bill('7', 'repaired', '2027-01-10T10', 8),
    bill('7', 'repaired', '2027-03-01T10', 12),
    bill('7', 'dear', '2027-03-02T10', 600),
    bill('7', 'dear', '2027-03-02T10', -600),
    bill('7', 'dear', '2027-03-02T10', 60),
    bill('7', 'dear', '2027-03-02T10', 25, { sku_name: 'EGRESS', usage_unit: 'GB' }),
    bill('7', 'going', '2027-03-14T10', 900),
    bill('7', 'dear', '2027-03-02T10', 900, { workspace_id: '2' }),
    bill('7', 'dear', '2027-03-02T10', 1, { workspace_id: '2', sku_name: 'NEW' }),
    bill('8', '1', '2027-03-02T10', 4, { workspace_id: '2' }),
    bill('9', '1', '2027-03-02T10', 2),
    bill('12', '1', '2027-03-02T10', 2),
    bill('12', '1', '2027-03-02T10', 5, { sku_name: 'NEW' }),
    bill('30', '1', '2027-03-01T10', 10, { workspace_id: '3', job_name: 'first name' }),
    bill('30', '2', '2027-03-02T10', 30, { workspace_id: '3', job_name: 'abroad' }),
    usage('2027-03-14T23', 1),
  ],
});

const jobCost = (...args) => lakegate(['job-cost', ...args, ...AS_OF], { cwd });
const asJson = async (...args) => JSON.parse((await jobCost(...args, '--format', 'json')).stdout);

test('jobs that share a name, and development copies, are each costed on their own', async () => {
  const { jobs, status } = await asJson('nightly_etl');
  expect(status).toBe('found');
  expect(jobs.map((one) => [one.workspace_id, one.job_id, one.development_copy, one.mean_cost])).toEqual([
    ['1', '7', false, '21.25'],
    ['2', '8', false, '2'],
    ['1', '9', true, '1'],
  ]);
  // The run whose usage is still due counts towards the month, at the mean of the other two.
  expect(jobs[0]).toMatchObject({
    mean_dbus: '40',
    dearest: { run_id: 'dear' },
    runs_per_month: '3',
    month_cost: '63.75',
  });
  expect(jobs[0].runs.map(({ run_id, result, billing, dbus, cost }) => [run_id, result, billing, dbus, cost])).toEqual([
    ['repaired', 'SUCCEEDED', 'billed', '20', '10'],
    ['dear', 'FAILED', 'billed', '60', '32.5'],
    ['skipped', 'SKIPPED', 'not_started', null, null],
    ['recent', 'SUCCEEDED', 'not_arrived', null, null],
  ]);
  expect(jobs[0].skus).toEqual([
    { sku: 'JOBS', unit: 'DBU', quantity: '80', cost: '40', unpriced_rows: 0 },
    { sku: 'EGRESS', unit: 'GB', quantity: '25', cost: '2.5', unpriced_rows: 0 },
  ]);
});

test('the table gives the mean, the dearest and the month, and calls no run free', async () => {
  const { code, stdout } = await jobCost('7', '--workspace', '1', '--runs-per-month', '720');
  expect(code).toBe(0);
  expect(stdout).toContain('Mean run: 21.25 USD and 40 DBU, over 2 runs');
  expect(stdout).toContain('Most expensive run: 32.50 USD (run dear, 2027-03-02 10:30)');
  expect(stdout).toContain('Month: 15,300.00 USD, at 720 runs a month');
  expect(stdout).toMatch(/^recent .* not arrived$/m);
  expect(stdout).toContain('list price');
});

test('a deleted job that ran on shared compute is unattributable', async () => {
  const { code, stdout } = await jobCost('shared', '--format', 'markdown');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\| 1 \| .* unattributable \|$/m);
  expect(stdout).not.toMatch(/Mean run|0\.00/);
});

test('a job in another region has all its runs, whatever they were called on the bill', async () => {
  const { stdout } = await jobCost('abroad', '--format', 'csv');
  expect(stdout.trim().split('\n').slice(1)).toEqual([
    '3,30,abroad,1,2027-03-01T10:00:00Z,,billed,10,5,USD,0',
    '3,30,abroad,2,2027-03-02T10:00:00Z,,billed,30,15,USD,0',
  ]);
});

test('unpriced usage makes the figures lower bounds, and the exit code 3', async () => {
  const { code, stdout } = await jobCost('preview');
  expect(code).toBe(3);
  expect(stdout).toContain('Mean run: at least 1.00 USD');
  expect(stdout).toContain('unpriced_usage: 1 usage row matched no USD list price: NEW');
});

test('no runs are "none recorded" only where the tables cover the window', async () => {
  expect(await asJson('nightly-etl')).toMatchObject({
    status: 'none_recorded',
    jobs: [{ job_id: '10', month_cost: null }],
  });
  const gaps = [{ reason: 'history_too_short' }];
  expect(await asJson('nightly-etl', '--window', '200d')).toMatchObject({ status: 'inconclusive', gaps });
});

test.each([
  [['previwe'], 'Did you mean preview?'],
  [['%'], 'no job has the name or id %'],
  [['7', '--window', '366d'], 'error[past_retention]'],
  [['7', '--runs-per-month', '1,000'], 'cannot be 1,000'],
])('%j is refused', async (args, message) => {
  expect(await jobCost(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
