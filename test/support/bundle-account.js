import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { billing, eachDay, price, usage } from './account.js';

/** The 30 days before the as-of time of account.js, and two weeks before those. */
export const RUN_DAYS = ['2027-02-01', '2027-03-15'];

const addMinutes = (time, minutes) => new Date(Date.parse(time) + minutes * 60_000).toISOString();

/**
 * The rows of a deployed job that runs daily at 02:00. A DBU costs 1 USD, and `cost` may be a function of the start
 * time. `workers`, also a function, records a job cluster for each run.
 */
export function createDeployedJob(
  job_id,
  name,
  { cost = 20, minutes = 30, workers, trigger = 'CRON', days = RUN_DAYS, ...row } = {},
) {
  const starts = eachDay(...days, 2);
  const workspace_id = row.workspace_id ?? '1';
  const getClusterId = (start) => workers && `${job_id}-${start}`;
  return {
    'lakeflow.jobs': [{ workspace_id, job_id, name, change_time: '2026-06-01T00:00:00Z', ...row }],
    'lakeflow.job_run_timeline': starts.map((start) => ({
      workspace_id,
      job_id,
      run_id: start,
      period_start_time: start,
      period_end_time: addMinutes(start, minutes),
      trigger_type: trigger,
      result_state: 'SUCCEEDED',
    })),
    'billing.usage': starts.map((start) =>
      usage(start, typeof cost === 'function' ? cost(start) : cost, null, {
        workspace_id,
        usage_end_time: addMinutes(start, minutes),
        usage_metadata: { job_id, job_run_id: start, cluster_id: getClusterId(start) },
      }),
    ),
    'compute.clusters': (workers ? starts : []).map((start) => ({
      workspace_id,
      cluster_id: getClusterId(start),
      cluster_source: 'JOB',
      change_time: start,
      worker_count: workers(start),
      worker_node_type: 'i3.xlarge',
      driver_node_type: 'i3.xlarge',
    })),
  };
}

/** Concatenates the rows of `parts`, table by table, and adds steady usage and the price of JOBS. */
export function mergeTables(...parts) {
  const tables = billing();
  for (const [table, rows] of parts.flatMap(Object.entries))
    if (rows.length > 0) tables[table] = [...(tables[table] ?? []), ...rows];
  return tables;
}

export const createSkuPrice = (sku_name, amount) => ({ 'billing.list_prices': [price(amount, { sku_name })] });

/** A bundle job with one task on a job cluster. `cron: null` omits the schedule. */
export const createBundleJob = (name, { cron = '0 0 2 * * ?', pause_status, cluster, ...settings } = {}) => ({
  name,
  schedule: cron ? { quartz_cron_expression: cron, timezone_id: 'UTC', pause_status } : undefined,
  job_clusters: [{ job_cluster_key: 'main', new_cluster: { node_type_id: 'i3.xlarge', num_workers: 2, ...cluster } }],
  tasks: [{ task_key: 'load', job_cluster_key: 'main', notebook_task: { notebook_path: './load.py' } }],
  ...settings,
});

export function writeFiles(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

export const runGit = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    stdio: 'pipe',
  }).toString();

export function commitFiles(directory, files) {
  writeFiles(directory, files);
  runGit(directory, 'add', '-A');
  runGit(directory, 'commit', '-m', 'Change files');
}

/** Commits `files` to `main` in a new repository, and checks out a branch from it. */
export function initRepository(directory, files) {
  runGit(directory, 'init', '-b', 'main');
  commitFiles(directory, files);
  runGit(directory, 'checkout', '-b', 'feature');
  return directory;
}
