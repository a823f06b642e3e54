import { expect, test } from 'vitest';
import { billing, eachDay, HOUR, usage, verdict, verdicts } from '../support/account.js';

const formatZeroCheck = (id, metric, window = '7d') =>
  `  - { id: ${id}, metric: ${metric}, window: ${window}, expect: { at_most: 0 } }\n`;

export const createRuns = (firstDay, lastDay) =>
  eachDay(firstDay, lastDay).map((time) => ({
    workspace_id: '1',
    job_id: '7',
    run_id: time,
    run_type: 'JOB_RUN',
    period_start_time: time,
    period_end_time: new Date(Date.parse(time) + HOUR / 2).toISOString(),
    result_state: 'SUCCEEDED',
  }));

export const FAILURE_CHECK = formatZeroCheck('failures', 'job_failures');

export function defineStoppedTableTests(account) {
  const createTables = (...usageRows) => ({
    ...billing(usageRows),
    'lakeflow.job_run_timeline': createRuns('2027-01-01', '2027-03-01'),
  });
  const createRunUsage = (time, workspace_id) =>
    usage(time, 1, 'ml', { workspace_id, usage_metadata: { job_id: '7', job_run_id: 'late' } });

  test('a timeline has stopped if a run is billed over 48 hours after its last row', () =>
    account(createTables(createRunUsage('2027-03-03T07:00:00Z', '1')), async ({ run }) => {
      const { code, results, by } = await run(
        FAILURE_CHECK +
          formatZeroCheck('before', 'job_failures', '{ from: 2027-02-01, to: 2027-03-01 }') +
          '  - { id: custom, window: 7d, expect: { at_most: 0 }, failing_rows: "SELECT * FROM system.lakeflow.job_run_timeline WHERE result_state = \'FAILED\'" }\n',
      );
      expect(verdicts(results)).toEqual({
        failures: 'inconclusive/data_not_arrived null',
        before: 'pass 0',
        custom: expect.stringContaining('inconclusive/data_not_arrived'),
      });
      expect([code, by.failures.message]).toEqual([3, expect.stringMatching(/2027-03-01 06:00.*2027-03-03 07:00/)]);
    }));

  test.each([
    ['within 48 hours', createRunUsage('2027-03-03T06:00:00Z', '1'), 'no row shows that the window is covered'],
    ['in another region', createRunUsage('2027-03-12T06:00:00Z', '2'), 'between 2027-03-08 12:00 and 2027-03-15 06:00'],
  ])('a run that is billed %s does not show that it stopped', (_, usageRow, coverageText) =>
    account(createTables(usageRow), async ({ run }) => {
      const { by, stdout } = await run(FAILURE_CHECK);
      expect([verdict(by.failures), stdout]).toEqual(['pass 0', expect.stringContaining(coverageText)]);
    }),
  );

  test.each([
    ['2027-03-08T06:00:00Z', null],
    ['2027-03-08T07:00:00Z', 'data_not_arrived'],
  ])('query history that ends on 1 March, with a warehouse billed at %s, has the reason %s', (time, reason) => {
    const days = eachDay('2027-01-01', '2027-03-01');
    const tables = {
      ...billing(usage(time, 1, 'bi', { billing_origin_product: 'SQL', usage_metadata: { warehouse_id: 'bi' } })),
      'query.history': days.map((day) => ({ workspace_id: '1', statement_id: day, start_time: day })),
      'compute.warehouse_events': [{ workspace_id: '1', warehouse_id: 'bi', event_time: days[0] }],
    };
    const formatRowCheck = (table) =>
      `  - { id: ${table.split('.')[1]}, window: 7d, expect: { at_most: 0 }, failing_rows: SELECT workspace_id FROM system.${table} }\n`;
    return account(tables, async ({ run }) => {
      const { by } = await run(formatRowCheck('query.history') + formatRowCheck('compute.warehouse_events'));
      expect([by.history.reason, by.warehouse_events.status]).toEqual([reason, 'pass']);
    });
  });
}
