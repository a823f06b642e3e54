import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';
import { exportDemo } from '../support/export-demo.js';
import { sparkWarehouse } from '../support/spark.js';

// On a warehouse, retention counts from the real clock.
const asOf = new Date().toISOString().slice(0, 10);
const warehouse = await sparkWarehouse(await exportDemo(folderWith(), asOf));
afterAll(() => warehouse.close());

const cwd = folderWith({
  'lakegate.yml': `targets:\n  spark: ${warehouse.target}\n`,
  'checks/figures.yml': `x-any: &any { window: 28d, expect: { at_least: 0 } }
checks:
  - { <<: *any, id: named, metric: cost, by: [workspace, job, pipeline, warehouse, workload, serverless] }
  - { <<: *any, id: dearest, metric: job_run_cost_max, by: [job, tag.team, billing] }
  - { <<: *any, id: wasted, metric: failed_run_cost, by: [job] }
  - { <<: *any, id: tasks, metric: task_duration_p95, by: [job, task] }
  - { <<: *any, id: updates, metric: pipeline_duration_p95, by: [pipeline] }
  - { <<: *any, id: ages, metric: job_hours_since_success, by: [job, infrequent] }
`,
});

const onBoth = (argsFor) =>
  Promise.all(
    ['spark', 'demo'].map((target) =>
      lakegate([...argsFor(target), '--target', target, '--as-of', asOf], { cwd, env: warehouse.env }),
    ),
  );

test('job-cost gives the same figures on Spark as locally', async () => {
  const printed = await onBoth(() => ['job-cost', 'nightly-etl', '--format', 'json']);
  const [spark, local] = printed.map(({ stdout }) => JSON.parse(stdout).jobs);
  expect(spark).toEqual(local);
  expect(spark.map(({ job_id }) => job_id)).toEqual(['101', '202']);
});

test('suggest gives the same budgets on Spark as locally', async () => {
  const printed = await onBoth(() => ['suggest', '--by', 'tag.team']);
  const [spark, local] = printed.map(({ stdout }) => stdout.split('checks:')[1]);
  expect(spark).toBe(local);
  expect(spark).toContain('budget-finance-data');
});

test('metrics that no library check uses give the same figures on Spark as locally', async () => {
  await onBoth((target) => ['run', '--json', `${target}.json`]);
  const [spark, local] = ['spark', 'demo'].map((target) =>
    JSON.parse(readFileSync(join(cwd, `${target}.json`), 'utf8')).checks.map(({ status, groups }) => ({
      status,
      groups,
    })),
  );
  expect(spark).toEqual(local);
  expect(spark.map(({ status }) => status)).toEqual(Array(6).fill('pass'));
});
