import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { renderTerminalReport } from '../../src/report/terminal.ts';
import { breach, check, eventful, evidence, group, grouped, results, unjudged } from './results.js';

const many = (length, make) => Array.from({ length }, (_, at) => make(at));

test('a healthy run is a verdict, a line a check, and the evidence', () => {
  expect(renderTerminalReport(results([check('finance'), check('ml', { value: '12', headroom: '4188' })]))).toBe(`\
✓ Passed. 2 checks: 2 passed
  acme on prod, as of 2027-03-20 06:00 UTC

Passed
  month_to_date from 2027-03-01, as recorded through 2027-03-19 18:00
  ✓ finance  3,100.00 USD  ≤ 4,200.00 USD  1,100.00 USD to spare
  ✓ ml          12.00 USD  ≤ 4,200.00 USD  4,188.00 USD to spare

Evidence
  system.billing.usage: rows from 2026-03-20 to 2027-03-19 18:00
  Money is at list price: no contract discount, and no cloud machines for
    classic compute. Unpriced usage: 0 rows.
  Run at 2027-03-20 06:05 UTC: 3 statements in 1.2 s
`);
});

test('what blocks comes first, and a long report ends with its verdict', () => {
  const report = renderTerminalReport(eventful);
  expect(report.match(/^\S (FAIL|INCONCLUSIVE|WARN|TOO EARLY) .*/gm)).toEqual([
    '✗ FAIL finance-budget (new)',
    '? INCONCLUSIVE 2 checks (schema_unavailable)',
    '✗ FAIL team-budgets (standing)',
    '! WARN spend-spike',
    '… TOO EARLY forecast',
  ]);
  expect(report.trimEnd().split('\n').at(-1)).toBe('  Blocking: finance-budget, night-grants, denied-requests');
});

test('exit 0 with a standing breach is not called a pass', () => {
  const report = renderTerminalReport(results([check('a', { ...breach, blocking: false, change: 'standing' })]));
  expect(report).toMatch(/^✓ Nothing blocks\. 1 check: 1 failed \(standing\)\n/);
});

test('a cause that 70 checks share is said once', () => {
  const down = { ...unjudged(null, 'The warehouse refused the token.'), status: 'error' };
  const report = renderTerminalReport(
    results(
      many(70, (at) => check(`check-${at}`, { ...down, ...(at === 0 && { severity: 'warn', blocking: false }) })),
    ),
  );
  expect(report.match(/refused the token/g)).toHaveLength(1);
  expect(report).toContain('! ERROR 70 checks');
  expect(report).toContain('and 57 more');
  expect(report).toContain('error (advisory): check-0\n');
});

test('10,000 groups stay short, and a new one is not cut for standing ones', () => {
  const standing = many(9999, (at) => group(`team-${at}`, { ...breach, blocking: false, change: 'standing' }));
  const report = renderTerminalReport(
    results([grouped('teams', [...standing, group('last', { ...breach, change: 'new' })])]),
  );
  expect(report.split('\n').length).toBeLessThan(40);
  expect(report).toContain('tag.team = last');
  expect(report).toContain('9,992 more groups: 9,992 failed (standing)');
});

test('groups of one name are told apart by their ids', () => {
  const job = (id) => group('', { ...breach, key: { job: 'etl' }, ids: { job: `1/${id}` } });
  expect(renderTerminalReport(results([grouped('jobs', [job(7), job(8)])]))).toMatch(
    /job = etl \(1\/7\).*\n.*job = etl \(1\/8\)/,
  );
});

test('a figure that was not evaluated shows no headroom', () => {
  const doubted = {
    status: 'inconclusive',
    reason: 'unpriced_usage',
    reading: 'at_least',
    message: 'm',
    blocking: true,
  };
  const report = renderTerminalReport(results([check('a', { ...doubted, evidence: evidence({ unpriced_rows: 3 }) })]));
  expect(report).toContain('at least 3,100.00 USD, expected at most 4,200.00 USD\n');
  expect(report).toContain('Unpriced usage: 3 rows');
});

test.each([60, 80, 120])('fits %i columns', (width) => {
  const long = check('a-very-long-name-for-a-check-of-the-budget-of-finance');
  const lines = renderTerminalReport({ ...eventful, checks: [...eventful.checks, long] }, { width }).split('\n');
  expect(lines.filter((line) => line.length > width)).toEqual([]);
});

test('colour adds nothing but colour', () => {
  const coloured = renderTerminalReport(eventful, { color: true });
  expect(coloured).toContain('\u001b[31m');
  expect(stripVTControlCharacters(coloured)).toBe(renderTerminalReport(eventful));
});
