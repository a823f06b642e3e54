import { expect, test } from 'vitest';
import { CELLS, CLEAN, csv, readFiles } from '../engine/local/exports.js';
import { accountsOn, audit, billing, onFiles, steadyUsage, verdict, verdicts } from '../support/account.js';
import { createRuns, defineStoppedTableTests, FAILURE_CHECK } from './stopped-tables.js';

const account = accountsOn(onFiles);

defineStoppedTableTests(account);

test.each([
  ['2027-03-13T11:00:00Z', 'inconclusive/data_not_arrived null'],
  ['2027-03-13T12:00:00Z', 'pass 0'],
  ['2027-04-01T00:00:00Z', 'pass 0'],
])('an export whose newest row, in a table that the check does not read, is from %s gives %s', (time, expected) => {
  const tables = {
    'lakeflow.job_run_timeline': createRuns('2027-01-01', '2027-03-10'),
    'access.audit': [audit(time, 'getTable')],
  };
  return account(tables, async ({ run }) => {
    const { by, stdout } = await run(FAILURE_CHECK);
    expect(verdict(by.failures)).toBe(expected);
    expect(stdout.includes('none recorded between 2027-03-08 12:00 and 2027-03-10 06:00')).toBe(expected === 'pass 0');
  });
});

test.each([
  [4, 'pass 26', 'fail 26', null],
  [5, 'inconclusive/data_not_arrived 25', 'fail 25', 'data_not_arrived'],
])('an export without billing rows on %i days gives %s', (dayCount, month, breach, changeReason) => {
  const firstIndex = steadyUsage.findIndex((row) => row.usage_start_time.startsWith('2027-03-02'));
  return account({ ...billing(), 'billing.usage': steadyUsage.toSpliced(firstIndex, dayCount) }, async ({ run }) => {
    const { results, by } = await run(`
  - { id: month, metric: cost, window: 30d, expect: { at_most: 100 } }
  - { id: breach, metric: cost, window: 30d, expect: { at_most: 10 } }
  - { id: after, metric: cost, window: 7d, expect: { at_most: 100 } }
  - { id: change, metric: cost, window: 7d, compare: previous_period, expect: { at_most: 10% } }
`);
    expect(verdicts(results)).toMatchObject({ month, breach, after: 'pass 7' });
    expect(by.change.reason).toBe(changeReason);
  });
});

test('an account that runs once a week has no holes', () => {
  const weeklyUsage = steadyUsage.filter((_, index) => index % 7 === 3);
  return account({ ...billing(), 'billing.usage': weeklyUsage }, async ({ run }) => {
    const { by } = await run('  - { id: month, metric: cost, window: 30d, expect: { at_most: 100 } }');
    expect(verdict(by.month)).toBe('pass 5');
  });
});

const readParts = (files) =>
  readFiles(Object.fromEntries(Object.entries(files).map(([name, text]) => [`billing/usage/${name}`, text])));
const formatMarker = (added, removed = []) => JSON.stringify({ added, removed });

test('a part that a commit marker lists and the directory lacks is refused', async () => {
  await expect(readParts({ 'a.csv': csv(), _committed_1: formatMarker(['a.csv', 'b.csv']) })).rejects.toThrow(
    /lacks 1 of the 2 parts that its commit marker _committed_1 lists, such as b\.csv/,
  );
  await expect(readParts({ 'a.csv': csv(), _committed_1: '{"added":["a.c' })).rejects.toThrow(
    /not a valid Spark commit/,
  );
});

test('a part that a later commit removed is neither required nor read', async () => {
  const markers = {
    _committed_1: formatMarker(['deleted.csv', 'superseded.csv']),
    _committed_2: formatMarker(['a.csv'], ['deleted.csv', 'superseded.csv']),
  };
  expect(await readParts({ 'a.csv': csv(), 'superseded.csv': csv([CELLS[0]]), ...markers })).toEqual(CLEAN);
});
