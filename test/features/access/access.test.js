import { describe, expect, test } from 'vitest';
import { commandOn, listed } from '../../support/table-reports.js';

const SERVICE_PRINCIPAL = '00000000-0000-4000-8000-000000000001';

const event = (user, action_name, request_params, event_time = '2027-03-15T08:00:00Z', status_code = 200) => ({
  workspace_id: '0',
  service_name: 'unityCatalog',
  user_identity: { email: `${user}@example.com` },
  response: { status_code },
  ...{ action_name, request_params, event_time },
});
const read = (user, table_full_name, ...more) =>
  event(user, 'generateTemporaryTableCredential', { table_full_name, operation: 'READ' }, ...more);
const grant = (securable_type, securable_full_name, changes, ...more) =>
  event('admin-1', 'updatePermissions', { securable_type, securable_full_name, changes }, ...more);

const changes = JSON.stringify([
  { principal: 'analysts', add: ['SELECT'] },
  { principal: SERVICE_PRINCIPAL, remove: ['MODIFY'] },
]);
/** An unrelated event on each of `dayCount` days from `firstDay`, so that the export has no hole. */
const createDailyEvents = (firstDay, dayCount) =>
  Array.from({ length: dayCount }, (_, index) =>
    event('admin-1', 'listCatalogs', {}, new Date(Date.parse(firstDay) + index * 86_400_000).toISOString()),
  );
const recent = [
  ...createDailyEvents('2027-03-02', 13),
  read('analyst-1', 'p.s.pay', '2027-03-01T08:00:00Z'),
  read('analyst-1', 'P.S.Pay'),
  read('analyst-1', 'p.s.other'),
  read('contractor-1', 'p.s.pay', '2027-03-02T08:00:00Z', 403),
  event('analyst-2', 'getTable', { full_name_arg: 'p.s.pay' }),
  grant('schema', 'p.s', changes, '2027-03-04T08:00:00Z'),
  grant('table', 'p.s.pay', '[{"principal":"ana ... truncated', '2027-03-03T08:00:00Z'),
  grant('table', 'p.s.pay', changes, '2027-03-01T08:00:00Z', 403),
];
const tables = { 'information_schema/tables.jsonl': listed('p.s.pay', 'p.t.quiet') };
const access = commandOn('access', {
  'access/audit.jsonl': [
    read('analyst-3', 'p.s.pay', '2027-01-01T00:00:00Z'),
    ...createDailyEvents('2027-01-02', 58),
    ...recent,
  ],
  ...tables,
});

describe.concurrent('access', () => {
  test('tells reads, look-ups, refusals and changes of grants apart', async () => {
    const { code, stdout, stderr } = await access('p.s.pay', '--format', 'csv');
    expect(code).toBe(0);
    expect(stdout.trimEnd().split('\n')).toEqual([
      'kind,user,count,last_seen,detail',
      `grant,admin-1@example.com,1,2027-03-04 08:00,"granted SELECT to analysts; revoked MODIFY from ${SERVICE_PRINCIPAL} on the schema p.s"`,
      'grant,admin-1@example.com,1,2027-03-03 08:00,changed permissions',
      'denied,contractor-1@example.com,1,2027-03-02 08:00,generateTemporaryTableCredential',
      'denied,admin-1@example.com,1,2027-03-01 08:00,updatePermissions',
      'read,analyst-1@example.com,2,2027-03-15 08:00,READ',
      'lookup,analyst-2@example.com,1,2027-03-15 08:00,getTable',
    ]);
    expect(stderr.replaceAll('\n', ' ')).toContain(
      'at least these (2 reads, 1 look-up, 2 denied requests, 2 permission changes)',
    );
    expect(stderr).toContain('system.access.audit: rows from 2027-01-01 to 2027-03-15 08:00');
  });

  test.each(['table', 'markdown', 'csv', 'json'])('names people and groups in %s', async (format) => {
    const { stdout, stderr } = await access('p.s.pay', '--format', format);
    expect(stdout).toContain('analysts');
    expect(stdout).toContain('example.com');
    expect(stdout + stderr).not.toMatch(/user-[0-9a-f]{10}|[\uFDD0\uFDD1]/);
  });

  test('tells a quiet table from a misspelt one, whose schema has grants', async () => {
    expect(await access.json('p.t.quiet')).toMatchObject({ code: 0, status: 'none_recorded', gaps: [] });
    expect(await access.json('p.s.pya')).toMatchObject({
      code: 3,
      entries: [],
      gaps: [{ reason: 'unknown_object', message: expect.stringContaining('p.s.pay') }],
    });
  });

  test('does not call a table quiet on a log that starts late', async () => {
    const short = commandOn('access', { 'access/audit.jsonl': recent, ...tables });
    expect(await short.json('p.t.quiet')).toMatchObject({ code: 3, gaps: [{ reason: 'history_too_short' }] });
    expect(await short.json('p.s.pay')).toMatchObject({ status: 'found', gaps: [{ reason: 'history_too_short' }] });
  });

  test('lists a new owner, a read through a share and a read that only lineage records', async () => {
    const { stdout } = await commandOn('access', {
      'access/audit.jsonl': [
        event('admin-1', 'updateTables', { full_name_arg: 'p.s.pay', owner: 'finance' }),
        event('admin-1', 'deltaSharingQueriedTable', { recipient_name: 'partner', schema: 's', name: 'pay' }),
      ],
      'access/table_lineage.jsonl': [
        {
          workspace_id: '1',
          event_time: '2027-03-14T08:00:00Z',
          source_table_full_name: 'p.s.pay',
          created_by: 'analyst-1@example.com',
        },
      ],
      ...tables,
    })('p.s.pay', '--format', 'csv');
    expect(stdout.trimEnd().split('\n').slice(1)).toEqual([
      'grant,admin-1@example.com,1,2027-03-15 08:00,granted OWNERSHIP to finance',
      'read,partner,1,2027-03-15 08:00,"READ through Delta Sharing, as *.s.pay"',
      'read,analyst-1@example.com,1,2027-03-14 08:00,"READ, from lineage"',
    ]);
  });

  test('is held to retention', async () => {
    expect(await access('p.s.pay', '--window', '366d')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('past_retention'),
    });
  });
});
