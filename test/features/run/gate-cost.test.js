import { describe, expect, test } from 'vitest';
import { createBundleJob, createDeployedJob, mergeTables } from '../../support/bundle-account.js';
import { lakegate, repository } from '../../support/cli.js';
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

// `nightly` costs 20 USD a run and 600 USD in 30 days. Twice a day it adds 600 USD, and hourly 13,800 USD.
const TWICE_DAILY = { cron: '0 0 2,14 * * ?' };
const HOURLY = createBundle({ cron: '0 0 * * * ?' });
const LARGE_BUDGET = createChecks(createBudget('all', null, 100_000));
const APPROVE = ['--base', 'main', '--approve'];

const listBudgets = ({ results }) =>
  Object.fromEntries(
    results.pull_request.budgets.map(({ check, key = {}, state, before, after }) => [
      [check, ...Object.values(key)].join(' '),
      `${state} ${before} ${after}`,
    ]),
  );

describe('budgets', () => {
  test('an increase blocks on each budget that covers the resource and that it takes over its limit', async () => {
    const directory = createPullRequest(
      createChecks(
        createBudget('crossed', 'Data', 1199),
        createBudget('reached', 'data', 1200),
        createBudget('other-team', 'ml', 1000),
        createBudget('month', 'data', 1239, { window: 'month_to_date' }),
        createBudget('forecast', 'data', 1239, { metric: 'cost_forecast', window: undefined }),
        createBudget('week', 'data', 280, { window: '7d' }),
        createBudget('daily', 'data', 39, { by: ['day'] }),
        createBudget('past', 'data', 700, { window: { from: '2027-02-01', to: '2027-03-01' } }),
        createBudget('advisory', 'data', 1000, { severity: 'warn' }),
        createBudget('waived', 'data', 500, { waivers: [{ up_to: 1300, until: '2099-01-01', reason: 'migration' }] }),
        createBudget('teams', null, 1600, {
          by: ['tag.team'],
          groups: [{ match: { 'tag.team': 'data' }, expect: { at_most: 1000 } }],
        }),
        createBudget('policy-tag', null, 5000, { where: { 'tag.policy': 'shared' } }),
        createBudget('job', null, 5000, { where: { job: { like: 'night%' }, sku: 'JOBS' } }),
        createBudget('not-data', null, 5000, { where: { 'tag.team': { not: 'data' } } }),
        createBudget('not-jobs', null, 5000, { where: { product: { not: 'JOBS' } }, severity: 'warn' }),
      ),
      createBundle(TWICE_DAILY),
    );
    const gate = await runGate(directory, undefined, { GITHUB_ACTIONS: 'true' });
    expect(listBudgets(gate)).toEqual({
      crossed: 'crosses 600 1200',
      reached: 'within 600 1200',
      month: 'crosses 620 1240',
      forecast: 'crosses 620 1240',
      week: 'within 140 280',
      daily: 'crosses 20 40',
      advisory: 'crosses 600 1200',
      waived: 'within 600 1200',
      'teams data': 'crosses 600 1200',
      'policy-tag': 'within 600 1200',
      job: 'within 600 1200',
    });
    const subjects = ['crossed', 'month', 'forecast', 'daily', 'teams (tag.team = data)'];
    expect(gate).toMatchObject({ code: 1, blocks: subjects.map((subject) => `budget ${subject}`) });
    expect(gate.stdout).toMatch(/^::error file=databricks\.yml,line=8,title=crossed%3A budget::/m);
    expect(gate.junit.match(/<failure/g)).toHaveLength(5);
    expect(gate.markdown.match(/^#{2,3} .*/gm).slice(0, 4)).toEqual([
      '## ❌ lakegate: Blocked',
      '### Monthly change',
      '### Affected budgets',
      '### Checks',
    ]);
    expect(gate.markdown).toContain('| crossed | 30 | 600.00 USD | 1,200.00 USD | 1,199.00 USD | goes over |');
    expect((await runGate(directory, APPROVE)).code).toBe(0);
  });

  test("a budget file's limit applies, also by month", async () => {
    const check = { metric: 'cost', window: 'month_to_date', limits_file: 'fy27.csv' };
    const directory = createPullRequest(
      {
        ...createChecks(
          { id: 'teams', by: ['tag.team'], ...check },
          { id: 'months', by: ['month', 'tag.team'], ...check, window: 'quarter_to_date' },
        ),
        'fy27.csv': 'team,Jan 2027,Feb 2027,Mar 2027\nbase,50,50,50\ndata,9000,9000,1000\nml,2000,2000,2000\n',
      },
      createBundle(TWICE_DAILY),
    );
    expect(listBudgets(await runGate(directory))).toEqual({
      'teams data': 'crosses 620 1240',
      'months data': 'crosses 620 1240',
    });
  });

  test('a budget that is already over tolerates 1% of its limit', async () => {
    // A second daily run of `small` adds 30 × 0.20 = 6 USD to `ml`, which spends 1,500 USD.
    const { 'billing.list_prices': _, ...tables } = TABLES;
    const path = writeExport(mergeTables(tables, createDeployedJob('8', 'small', { cost: 0.2 })));
    const createSmallJob = (settings) =>
      createBundle({}, { small: createBundleJob('small', { tags: { team: 'ml' }, ...settings }) });
    const directory = createPullRequest(
      {
        ...createConfig({}, { path }),
        ...createChecks(createBudget('tolerated', 'ml', 600), createBudget('exceeded', 'ml', 599)),
        ...createSmallJob(),
      },
      createSmallJob(TWICE_DAILY),
    );
    expect(await runGate(directory)).toMatchObject({ code: 1, blocks: ['budget exceeded'] });
  });

  test("a retagged resource moves its cost, under the project's tag keys and aliases", async () => {
    const directory = createPullRequest(
      {
        ...createConfig({ tags: { team: { keys: ['team', 'squad'], aliases: { ml: ['research'] } } } }),
        ...createChecks(createBudget('teams', null, 2000, { by: ['tag.team'] })),
      },
      createBundle({ ...TWICE_DAILY, tags: { Squad: 'Research' } }),
    );
    const gate = await runGate(directory);
    expect(listBudgets(gate)).toEqual({ 'teams ml': 'crosses 1500 2700', 'teams data': 'within 600 0' });
    expect(gate.code).toBe(1);
  });

  test('raising, waiving or removing the budget in the same change does not pass', async () => {
    const waivers = [{ until: '2099-01-01', reason: 'migration' }];
    const directory = createPullRequest(
      createChecks(
        createBudget('raised', 'data', 1000),
        createBudget('waived', 'data', 1000),
        createBudget('gone', 'data', 999),
      ),
      {
        ...HOURLY,
        ...createChecks(createBudget('raised', 'data', 20_000), createBudget('waived', 'data', 1000, { waivers })),
      },
    );
    expect(await runGate(directory)).toMatchObject({
      code: 1,
      changes: { raised: 'weakened true', waived: 'weakened true', gone: 'removed true' },
    });
  });

  test('a change to the paths of a failing budget passes only if it lowers that budget', async () => {
    const paths = ['databricks.yml'];
    const directory = createPullRequest(
      createChecks(
        createBudget('data', 'data', 500, { paths }),
        createBudget('ml', 'ml', 1000, { paths }),
        createBudget('teams', null, 1000, { by: ['tag.team'], paths }),
      ),
      createBundle({ pause_status: 'PAUSED' }),
    );
    expect(await runGate(directory)).toMatchObject({ code: 1, blocks: ['paths ml', 'paths teams'] });
  });
});

test('a project in a subdirectory matches paths from either root, and annotates lines of the repository', async () => {
  const projectFiles = {
    ...createConfig(),
    ...createChecks(
      createBudget('data', 'data', 1000),
      createBudget('from-project', 'ml', 1000, { paths: '../*.yml' }),
      createBudget('from-repository', 'ml', 1000, { paths: 'databricks.yml' }),
    ),
  };
  const moved = Object.entries(projectFiles).map(([path, text]) => [`infra/${path}`, text]);
  const directory = createPullRequest({ 'lakegate.yml': null, ...Object.fromEntries(moved) }, HOURLY);
  const gate = await runGate(directory, ['--base', 'main', '--project', 'infra'], { GITHUB_ACTIONS: 'true' });
  expect(gate.blocks).toEqual(['budget data', 'paths from-project', 'paths from-repository']);
  expect(gate.stdout).toMatch(/^::error file=databricks\.yml,line=8,title=data%3A budget::/m);
  expect(gate.stdout).toMatch(/^::error file=infra\/checks\/cost\.yml,line=\d+,title=from-project%3A paths::/m);
});

describe('gate.max_monthly_increase', () => {
  const createMaximum = (amount, gate, target) =>
    createConfig({ gate: { max_monthly_increase: amount, ...gate } }, target);

  test.each([
    [13_800, 0, []],
    [13_799.99, 1, ['max_monthly_increase gate.max_monthly_increase']],
  ])('of %d gives exit code %d for an increase of 13,800', async (amount, code, blocks) => {
    const directory = createPullRequest({ ...LARGE_BUDGET, ...createMaximum(amount) }, HOURLY);
    expect(await runGate(directory)).toMatchObject({ code, blocks });
  });

  test.each([
    ['is raised', createMaximum(20_000)],
    ['is removed', createConfig()],
    ['gets no bundles', createMaximum(1000, { bundles: [] })],
    ['is met by a discount', createMaximum(1000, {}, { pricing: { rates: [{ discount: '99%' }] } })],
  ])('still blocks if it %s in the same change', async (_, config) => {
    const directory = createPullRequest({ ...LARGE_BUDGET, ...createMaximum(1000) }, { ...HOURLY, ...config });
    expect(await runGate(directory)).toMatchObject({
      code: 1,
      blocks: ['weakened lakegate.yml'],
      changes: { 'lakegate.yml': 'weakened true' },
    });
  });

  test('a new resource of unknown cost exits 3, only with the key and without approval', async () => {
    const newJob = createBundle({}, { fresh: createBundleJob('fresh') });
    const directory = createPullRequest({ ...LARGE_BUDGET, ...createMaximum(1000) }, newJob);
    expect(await runGate(directory)).toMatchObject({ code: 3, blocks: ['unknown_cost jobs.fresh'] });
    expect((await runGate(directory, APPROVE)).code).toBe(0);
    expect((await runGate(createPullRequest(LARGE_BUDGET, newJob))).code).toBe(0);
  });
});

describe('exit code 3, despite approval', () => {
  const createConfigWithout = (table) => {
    const { [table]: _, ...tables } = TABLES;
    return createConfig({}, { path: writeExport(tables) });
  };

  test('if a changed resource needs a table that is unreadable', async () => {
    const directory = createPullRequest({ ...LARGE_BUDGET, ...createConfigWithout('lakeflow.jobs') }, HOURLY);
    expect(await runGate(directory, APPROVE)).toMatchObject({ code: 3, blocks: ['table_unreadable jobs.nightly'] });
  });

  test('if no check could be evaluated', async () => {
    const directory = createPullRequest({ ...LARGE_BUDGET, ...createConfigWithout('billing.usage') }, {});
    expect(await runGate(directory, APPROVE)).toMatchObject({ code: 3, blocks: ['no_check_evaluated checks'] });
  });
});

test.each([[[]], [['--as-of', '2028-02-29T00:30:00Z']], [['--as-of', '2031-06-01']]])(
  'the example pull request is blocked on the demo, with %j',
  async (args) => {
    const example = ['--project', 'examples/pull-request/head', '--base', 'examples/pull-request/base'];
    const { code, stdout } = await lakegate(['run', ...example, '--target', 'demo', ...args], { cwd: repository });
    expect(stdout).toMatch(/^finance-budget .* goes over$/m);
    expect(code).toBe(1);
  },
);
