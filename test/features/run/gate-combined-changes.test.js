import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createBundleJob } from '../../support/bundle-account.js';
import {
  createBudget,
  createBundle,
  createChecks,
  createConfig,
  createPullRequest,
  runGate,
  TABLES,
  writeExport,
} from '../../support/pull-request.js';

// `nightly` costs 20 USD a run and 600 USD in 30 days. Hourly, it adds 13,800 USD.
const HOURLY = { cron: '0 0 * * * ?' };
const [LOAD_TASK] = createBundleJob('').tasks;
const EXTRA_TASK = { tasks: [LOAD_TASK, { task_key: 'notify', job_cluster_key: 'main' }] };
const PROJECT = {
  ...createConfig({ gate: { max_monthly_increase: 1000 } }),
  ...createChecks(createBudget('data', 'data', 1500)),
};
const BLOCKS = ['budget data', 'max_monthly_increase gate.max_monthly_increase'];

const createNightlyJob = (settings) => createBundleJob('nightly', { tags: { team: 'data' }, ...settings });
const formatBundle = (name, jobs, targets) => stringify({ bundle: { name }, resources: { jobs }, targets });

test.each([
  ['a new task and an hourly schedule', createBundle({ ...EXTRA_TASK, ...HOURLY }), '14400'],
  // 3 nodes become 41: 600 × the geometric mean of 41/3 and 41/60.
  ['a new task and 40 workers', createBundle({ ...EXTRA_TASK, cluster: { num_workers: 40 } }), '1833.58'],
  [
    'a new key, a new name and an hourly schedule',
    { 'databricks.yml': formatBundle('acme', { orders: createNightlyJob({ name: 'orders', ...HOURLY }) }) },
    '14400',
  ],
  [
    'a move to another bundle and an hourly schedule',
    {
      'databricks.yml': formatBundle('acme', {}),
      'orders/databricks.yml': formatBundle('orders', { nightly: createNightlyJob(HOURLY) }),
    },
    '14400',
  ],
])('%s block', async (_, headFiles, after) => {
  const gate = await runGate(createPullRequest(PROJECT, headFiles));
  expect(gate).toMatchObject({ code: 1, blocks: BLOCKS });
  expect(gate.results.pull_request.budgets).toMatchObject([{ before: '600', after }]);
});

test('the summary states the priced part of an unknown change', async () => {
  const gate = await runGate(createPullRequest(PROJECT, createBundle({ ...EXTRA_TASK, ...HOURLY })));
  expect(gate.markdown).toContain('Monthly change: unknown (+13,800.00 USD from runs and size alone)');
});

test('a new task alone does not block', async () => {
  const gate = await runGate(createPullRequest(PROJECT, createBundle(EXTRA_TASK)));
  expect(gate).toMatchObject({ code: 0, blocks: [] });
});

test('a job that only moves to another bundle has no cost change', async () => {
  const gate = await runGate(
    createPullRequest(PROJECT, {
      'databricks.yml': null,
      'orders/databricks.yml': formatBundle('orders', { nightly: createNightlyJob() }),
    }),
  );
  expect(gate).toMatchObject({ code: 0, blocks: [] });
  expect(gate.results.pull_request.estimate).toMatchObject({ monthly_change: { expected: '0' }, resources: [] });
});

test('a change in the second production target blocks', async () => {
  const createRegionalBundle = (settings) => ({
    'databricks.yml': formatBundle('acme', undefined, {
      prod: { mode: 'production' },
      prod_eu: { mode: 'production', resources: { jobs: { nightly: createNightlyJob(settings) } } },
    }),
  });
  const gate = await runGate(
    createPullRequest({ ...PROJECT, ...createRegionalBundle() }, createRegionalBundle(HOURLY)),
  );
  expect(gate).toMatchObject({ code: 1, blocks: BLOCKS });
});

test.each([
  ['a literal id', 7, 'jobs.id:7'],
  ['a lookup', `\${var.child}`, 'jobs.name:nightly'],
])('a new hourly parent that starts a job by %s blocks', async (_, job_id, key) => {
  const formatParentBundle = (jobs) => ({
    'databricks.yml': stringify({
      bundle: { name: 'acme' },
      variables: { child: { lookup: { job: 'nightly' } } },
      resources: { jobs },
    }),
  });
  const tasks = [{ task_key: 'start', run_job_task: { job_id } }];
  const gate = await runGate(
    createPullRequest(
      { ...PROJECT, ...formatParentBundle({}) },
      formatParentBundle({ parent: createBundleJob('parent', { ...HOURLY, job_clusters: undefined, tasks }) }),
    ),
  );
  expect(gate).toMatchObject({ code: 1, blocks: BLOCKS });
  // 720 more runs.
  expect(gate.results.pull_request.estimate.resources[0]).toMatchObject({
    key,
    head: { name: 'nightly' },
    monthly_change: { expected: '14400' },
  });
});

test('selecting the development target blocks, also with a new required variable', async () => {
  const createTargets = (settings, variables) => ({
    'databricks.yml': stringify({
      bundle: { name: 'acme' },
      variables,
      targets: { dev: {}, prod: { resources: { jobs: { nightly: createNightlyJob(settings) } } } },
    }),
  });
  const gate = await runGate(
    createPullRequest(
      { ...PROJECT, ...createTargets() },
      {
        ...createTargets(HOURLY, { catalog: { description: 'Required' } }),
        ...createConfig({
          gate: { max_monthly_increase: 1000, bundles: [{ path: '.', target: 'dev', vars: { catalog: 'main' } }] },
        }),
      },
    ),
  );
  expect(gate).toMatchObject({ code: 1, blocks: expect.arrayContaining(['weakened lakegate.yml']) });
});

test('a project that moves is compared with its former directory', async () => {
  const [kept, removed] = ['kept', 'removed'].map((id, index) => createBudget(id, 'ml', 1000 + index));
  const movedFiles = { ...createConfig({ gate: { bundles: [{ path: '..' }] } }), ...createChecks(kept) };
  const directory = createPullRequest(
    { ...createConfig({ gate: { bundles: [{ path: '.' }] } }), ...createChecks(kept, removed) },
    Object.fromEntries(
      Object.entries(movedFiles).flatMap(([path, text]) => [
        [path, null],
        [`governance/${path}`, text],
      ]),
    ),
  );
  const gate = await runGate(join(directory, 'governance'));
  expect([gate.code, gate.blocks, gate.changes]).toEqual([1, ['weakened removed'], { removed: 'removed true' }]);
});

test('an incomplete estimate is not titled Passed, and a change of the export is reported', async () => {
  const directory = createPullRequest(
    { ...PROJECT, 'databricks.yml': stringify({ bundle: { name: 'acme' }, python: { resources: ['jobs:load'] } }) },
    createConfig({ gate: { max_monthly_increase: 1000 } }, { path: writeExport(TABLES) }),
  );
  const gate = await runGate(directory, undefined, { GITHUB_ACTIONS: 'true' });
  expect(gate.code).toBe(0);
  expect(gate.markdown).toContain('lakegate: Nothing blocks');
  expect(gate.stdout).toMatch(/^::warning title=Incomplete estimate::.*Python/m);
  expect(gate.results.pull_request.notes).toEqual([expect.stringContaining("The target's path changes")]);
});

test('removing a job and the parent that starts it by id counts its runs once', async () => {
  const parent = createBundleJob('parent', {
    job_clusters: undefined,
    tasks: [{ task_key: 'start', run_job_task: { job_id: 7 } }],
  });
  const gate = await runGate(
    createPullRequest(
      { ...PROJECT, ...createBundle({ cron: null }, { parent }) },
      { 'databricks.yml': formatBundle('acme', {}) },
    ),
  );
  expect(gate.results.pull_request.estimate.monthly_change.expected).toBe('-600');
});
