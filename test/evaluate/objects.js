import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, usage, verdicts } from '../support/account.js';

const days = eachDay('2027-02-01', '2027-03-15');
const change_time = '2026-06-01T00:00:00Z';
const ofRun = (job_run_id) => ({ usage_metadata: { job_id: '7', job_run_id } });
const slice = (time, more) => ({ workspace_id: '1', period_start_time: time, period_end_time: time, ...more });

/** A check for each id, from the rest of its keys. */
const checks = (entries) =>
  Object.entries(entries)
    .map(([id, keys]) => `  - { id: ${id}, ${keys} }\n`)
    .join('');
const week = (keys, limit = 0) => `${keys}, window: 7d, expect: { at_most: ${limit} }`;
const none = (metric, where) => `metric: ${metric}, where: { ${where} }, expect: { equals: 0 }`;

export function objects(account) {
  const runs = billing(
    usage('2027-03-10T01:00:00Z', 10, 'etl', ofRun('a')),
    usage('2027-03-10T02:00:00Z', 20, 'etl', ofRun('a')),
    usage('2027-03-11T01:00:00Z', 10, 'etl', ofRun('b')),
  );

  test('with billing alone, jobs are judged by id, and a `job` that may be a name is not', () =>
    account(runs, async ({ run }) => {
      const { results, by } = await run(
        checks({
          each: week('metric: cost, by: [job], requires: [billing]', 30),
          id: week('metric: cost, where: { job: 7 }', 50),
          name: week('metric: cost, where: { job: nightly }'),
          either: week('metric: cost, where: { job: [7, weekly] }', 50),
          listed: week('metric: cost, by: [job], groups: [{ match: { job: nightly }, expect: { at_most: 50 } }]', 30),
          mean: week('metric: job_run_cost_avg', 25),
          failed: week('metric: failed_run_cost'),
        }),
      );
      expect(verdicts(results)).toEqual({
        each: 'fail null',
        id: 'pass 40',
        name: 'inconclusive/schema_unavailable null',
        either: 'inconclusive/schema_unavailable null',
        listed: 'inconclusive/schema_unavailable null',
        mean: 'pass 20',
        failed: 'inconclusive/schema_unavailable null',
      });
      expect(groupVerdicts(by.each)).toEqual({ 7: 'fail 40', null: 'pass 7' });
      expect(by.each.evidence.notes.join()).toContain('system.lakeflow.jobs could not be read');
      expect(by.mean.evidence.notes.join()).toContain('from the bill alone');
    }));

  test('with billing alone, the name on the bill serves unless some job has none', async () => {
    const named = usage('2027-03-12T01:00:00Z', 5, 'bi', {
      usage_metadata: { job_id: '8', job_run_id: 'c', job_name: 'weekly' },
    });
    const byName = checks({ name: week('metric: cost, where: { job_name: weekly }', 50) });
    await account(billing(named), async ({ run }) => {
      expect(verdicts((await run(byName)).results)).toEqual({ name: 'pass 5' });
    });
    await account({ ...runs, 'billing.usage': [...runs['billing.usage'], named] }, async ({ run }) => {
      const { results } = await run(
        byName + checks({ tag: week('metric: job_run_cost_avg, where: { tag.team: etl }', 25) }),
      );
      expect(verdicts(results)).toEqual({ name: 'inconclusive/not_visible 5', tag: 'pass 20' });
    });
  });

  const cluster = (id, auto_termination_minutes, more) => ({
    workspace_id: '1',
    cluster_id: id,
    cluster_name: `${id}-name`,
    cluster_source: 'UI',
    change_time,
    auto_termination_minutes,
    ...more,
  });
  const estate = {
    'compute.clusters': [
      cluster('c1', null),
      cluster('c2', 0),
      cluster('c3', 60),
      cluster('old', 0, { delete_time: change_time }),
    ],
    'compute.warehouses': [{ workspace_id: '1', warehouse_id: 'w1', warehouse_name: 'bi', change_time }],
    'lakeflow.jobs': [{ workspace_id: '1', job_id: '7', name: 'nightly', change_time }],
    'lakeflow.job_run_timeline': days.map((time, day) =>
      slice(time, { job_id: '7', run_id: `${day}`, result_state: 'SUCCEEDED' }),
    ),
    'lakeflow.job_task_run_timeline': days.map((time, day) =>
      slice(time, { job_id: '7', run_id: `${day}`, result_state: 'SUCCEEDED', compute_ids: ['c1'] }),
    ),
  };

  test('no zero is vouched for by a misspelt object, an unknown workspace or a setting left empty', () =>
    account(estate, async ({ run }) => {
      const { results, stderr } = await run(
        checks({
          misspelt: none('cluster_count', 'cluster: c1-nmae'),
          deleted: none('cluster_count', 'cluster: old-name'),
          pattern: none('cluster_count', 'cluster_name: { like: tmp% }'),
          workspace: week('metric: jobs_on_all_purpose, where: { workspace_id: 99 }'),
          empty: none('cluster_count', 'auto_termination_minutes: null'),
          never: none('cluster_count', 'auto_termination_minutes: 0'),
          'no-stop': none('warehouse_count', 'auto_stop_minutes: null'),
          watched: week('metric: job_hours_since_success, where: { job: nightly }', '1d'),
          unwatched: week('metric: job_hours_since_success, where: { job: [nightly, weekyl] }', '1d'),
          spelling: week('metric: task_failure_rate, where: { result: CANCELED }'),
        }),
      );
      expect(verdicts(results)).toEqual({
        misspelt: 'inconclusive/unknown_object null',
        deleted: 'pass 0',
        pattern: 'pass 0',
        workspace: 'inconclusive/unknown_object null',
        empty: 'fail 1',
        never: 'fail 2',
        'no-stop': 'fail 1',
        watched: 'pass 6',
        unwatched: 'inconclusive/unknown_object 6',
        spelling: 'inconclusive/no_matching_rows null',
      });
      expect(stderr).toContain('Did you mean CANCELLED?');
    }));

  test('a feature that is empty and unbilled does not block a glob, and never passes', async () => {
    const serverless = { ...estate, 'compute.clusters': [], 'compute.node_timeline': [] };
    const library = '  - use: compute/*\n  - use: jobs/on-all*\n';
    const outcome = ({ code, results }) => [code, ...new Set(results.checks.map(({ status }) => status))];
    await account({ ...serverless, ...billing() }, async ({ run }) => {
      expect(outcome(await run(library))).toEqual([0, 'inconclusive']);
      expect(outcome(await run('  - use: jobs/on-all-purpose'))).toEqual([3, 'inconclusive']);
    });
    const classic = usage('2027-02-01T10:00:00Z', 1, 'ml', { usage_metadata: { cluster_id: 'c1' } });
    for (const bill of [billing(classic), {}]) {
      await account({ ...serverless, ...bill }, async ({ run }) => {
        expect(outcome(await run(library))).toEqual([3, 'inconclusive']);
      });
    }
  });

  const scan = (event_time, table_name, status) => ({
    event_time,
    catalog_name: 'prod',
    schema_name: 'sales',
    table_name,
    status,
  });
  const health = {
    // Billing shows that the export reaches the as-of time, although monitoring stopped on 2027-03-02.
    ...billing(),
    'information_schema.tables': [{ table_catalog: 'prod', table_schema: 'sales', table_name: 'leads' }],
    'data_quality_monitoring.table_results': [
      scan('2027-03-01T06:00:00Z', 'orders', 'Unhealthy'),
      scan('2027-03-02T06:00:00Z', 'orders', 'Healthy'),
      scan('2027-03-02T06:00:00Z', 'refunds', 'Unhealthy'),
    ],
  };

  test('table health needs no window, and a table that is not monitored, or no longer, is not healthy', () =>
    account(health, async ({ run }) => {
      const { results } = await run(
        checks({
          latest: 'metric: unhealthy_tables, expect: { equals: 0 }',
          mended: none('unhealthy_tables', 'table: prod.sales.orders'),
          unmonitored: none('unhealthy_tables', 'table: prod.sales.leads'),
          stopped: week('metric: unhealthy_tables'),
        }),
      );
      expect(verdicts(results)).toEqual({
        latest: 'fail 1',
        mended: 'pass 0',
        unmonitored: 'inconclusive/no_matching_rows null',
        stopped: 'inconclusive/no_matching_rows null',
      });
    }));
}
