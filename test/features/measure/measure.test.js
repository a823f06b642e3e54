import { expect, test } from 'vitest';
import { accountsOn, billing, onFiles, usage } from '../../support/account.js';

const measured = (...args) =>
  accountsOn(onFiles)(
    billing(usage('2027-03-12T10:00:00Z', 12.5, 'ml'), usage('2027-03-12T23:00:00Z', 40, null)),
    ({ command }) => command(['measure', 'cost', ...args]),
  );

test('rows for a program carry their unit, window and evidence, over 30 days by default', async () => {
  const { code, stdout } = await measured('--by', 'tag.team', '--format', 'json');
  const rows = JSON.parse(stdout);
  expect([code, ...rows.map((row) => `${row['tag.team']} ${row.value}`)]).toEqual([0, 'null 40', 'base 30', 'ml 12.5']);
  expect(rows[0]).toMatchObject({
    unit: 'USD',
    evidence: 'whole',
    window_from: '2027-02-13T12:00:00Z',
    earliest_visible: '2027-01-01T06:00:00Z',
    note: 'list price',
  });
});

test.each([
  [['--where', 'tag.team=ml', '--where', 'tag.team=null'], '52.50 USD'],
  [['--where', 'tag.team!=base', '--where', 'hour<12'], '12.50 USD'],
  [['--where', 'tag.team~b%', '--window', '2027-03-01..2027-03-04'], '3.00 USD'],
])('%j gives %s', async (args, figure) => {
  expect((await measured(...args)).stdout).toContain(`\n${figure}\n`);
});

test('it is held to retention and to the evidence rules', async () => {
  expect(await measured('--window', '400d')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('past_retention'),
  });
  expect(await measured('--where', 'tag.team=mll')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/Nearest\s+values\s+of\s+tag.team:\s+ml/),
  });
});

test('a map is given a key at a time, and its values may hold commas', () => {
  const column = (column_name, full_data_type) => ({
    table_catalog: 'prod',
    table_schema: 'sales',
    table_name: 'orders',
    column_name,
    full_data_type,
  });
  const tables = { 'information_schema.columns': [column('id', 'string'), column('total', 'decimal(10,2)')] };
  return accountsOn(onFiles)(tables, async ({ command }) => {
    const given = ['--with', 'columns.id=bigint', '--with', 'columns.total=decimal(10,2)'];
    const { stdout } = await command(['measure', 'schema_drift', ...given, '--format', 'json']);
    expect(JSON.parse(stdout)).toMatchObject([{ value: '1' }]);
  });
});
