import { expect, test } from 'vitest';
import { accountsOn, eachDay, onFiles } from '../support/account.js';

const withAccount = accountsOn(onFiles);
const OLD_VERSION = { workspace_id: '1', change_time: '2025-06-01T00:00:00Z' };
const NEW_VERSION = { ...OLD_VERSION, change_time: '2026-06-01T00:00:00Z' };
const days = eachDay('2027-01-01', '2027-03-15');

const createRun = (job_id, time, trigger_type) => ({
  workspace_id: '1',
  job_id,
  run_id: job_id + time,
  trigger_type,
  result_state: 'SUCCEEDED',
  period_start_time: time,
  period_end_time: time.replace(':00:00', ':30:00'),
});

const createNode = (cluster_id, time) => ({
  workspace_id: '1',
  cluster_id,
  start_time: time,
  end_time: time.replace(':00:00', ':01:00'),
});

const createTables = (timeout_seconds) => ({
  'lakeflow.jobs': [
    { ...OLD_VERSION, job_id: '1', name: 'old-idle' },
    { ...OLD_VERSION, job_id: '2', name: 'old-manual' },
    {
      ...NEW_VERSION,
      job_id: '3',
      name: 'nightly',
      trigger_type: 'CRON',
      paused: false,
      timeout_seconds,
      run_as_user_name: 'etl',
    },
  ],
  'lakeflow.job_tasks': [{ ...NEW_VERSION, job_id: '3', task_key: 'load', timeout_seconds: 0 }],
  'lakeflow.job_run_timeline': days.flatMap((time) => [createRun('2', time, 'ONETIME'), createRun('3', time, 'CRON')]),
  'compute.clusters': [
    { ...NEW_VERSION, cluster_id: 'listed', cluster_source: 'UI', dbr_version: 'custom:image', tags: { env: 'prod' } },
  ],
  'compute.node_timeline': days.flatMap((time) => [createNode('listed', time), createNode('unlisted', time)]),
});

const CHECKS = `
  - use: jobs/no-timeout
  - use: jobs/runs-as-person
  - use: jobs/stopped-succeeding
  - use: compute/old-runtimes
  - { id: no-trigger, metric: job_count, where: { trigger_type: CONTINUOUS }, expect: { at_most: 0 } }
  - { id: old-nodes, metric: node_hours, where: { runtime_major: { below: 15 } }, window: 7d, expect: { at_most: 1h } }
  - { id: tagged-nodes, metric: node_hours, where: { tag.env: prod }, window: 7d, expect: { at_most: 1h } }
  - { id: tagged-clusters, metric: active_clusters, where: { tag.env: prod }, window: 7d, expect: { at_most: 1 } }
`;

test('attributes that a healthy account omits are inconclusive, and do not block', () =>
  withAccount(createTables(3600), async ({ run }) => {
    const { code, results } = await run(CHECKS);
    expect(results.checks.map(({ status, reason, blocking }) => [status, reason, blocking])).toEqual(
      Array(8).fill(['inconclusive', 'not_visible', false]),
    );
    expect(code).toBe(0);
  }));

test('jobs with unrecorded settings do not hide a breach by another job', () =>
  withAccount(createTables(0), async ({ run }) => {
    const { code, results } = await run(`
  - use: jobs/no-timeout
  - { id: total, metric: job_count, where: { has_timeout: false }, expect: { at_most: 0 } }
  - { id: oldest, metric: job_hours_since_success, window: 30d, expect: { at_most: 1h } }
`);
    expect(results.checks.map(({ blocking }) => blocking)).toEqual([true, true, true]);
    expect(code).toBe(1);
  }));
