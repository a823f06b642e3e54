import { expect, test } from 'vitest';
import { audit, billing, eachDay, groupVerdicts, usage, verdicts } from '../support/account.js';

export function defineLateEventTests(account) {
  // The nightly run of the 14th at 12:00 could not see the rows of 11:30, and they precede the 24h window of the 15th.
  test('a row that arrives after one nightly run is evaluated by the next', () => {
    const tables = {
      ...billing(usage('2027-03-14T08:00:00Z', 9)),
      'access.audit': [
        ...eachDay('2027-03-01', '2027-03-15', 10).map((time) => audit(time, 'getTable')),
        audit('2027-03-14T11:30:00Z', 'deleteTable', { full_name_arg: 'main.sales.orders' }),
        audit('2027-03-14T10:30:00Z', 'deleteSchema', { full_name_arg: 'main.sales' }),
        audit('2027-03-08T11:30:00Z', 'deleteCatalog', { name_arg: 'main' }),
      ],
    };
    const formatCheck = (id, keys, window = '24h', limit = '0') =>
      `  - { id: ${id}, ${keys}, window: ${window}, expect: { at_most: ${limit} } }\n`;
    const formatFilter = (action) => `metric: deletions, where: { action: ${action} }`;
    return account(tables, async ({ run }) => {
      const { results, by } = await run(
        formatCheck('late', formatFilter('deleteTable')) +
          formatCheck('already-seen', formatFilter('deleteSchema')) +
          formatCheck('week', formatFilter('deleteCatalog'), '7d') +
          formatCheck('grouped', 'metric: deletions, by: [action]') +
          formatCheck('share', 'metric: untagged_cost_share, with: { tags: [team] }', '24h', '50%') +
          formatCheck(
            'rows',
            `failing_rows: "SELECT action_name FROM system.access.audit WHERE action_name = 'deleteTable'"`,
          ) +
          formatCheck(
            'count',
            `sql: "SELECT count(*) AS value FROM system.access.audit WHERE action_name = 'deleteTable'"`,
          ),
      );
      expect(verdicts(results)).toEqual({
        late: 'fail 1',
        'already-seen': 'pass 0',
        week: 'pass 0',
        grouped: 'fail null',
        share: 'fail 90',
        rows: 'fail 1',
        count: 'fail 1',
      });
      expect(by.late.breached_window).toMatchObject({ from: '2027-03-14T11:00:00Z', to: '2027-03-15T11:00:00Z' });
      expect(groupVerdicts(by.grouped)).toEqual({ deleteTable: 'fail 1' });
      expect(by.rows.sample.rows).toEqual([['deleteTable']]);
    });
  });
}
