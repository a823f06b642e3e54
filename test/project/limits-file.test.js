import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseLimitsFile } from '../../src/project/limits-file/rows.ts';
import { folderWith, lakegate } from '../support/cli.js';

const readLimits = (text) =>
  parseLimitsFile({ path: 'fy.csv', text }, ['tag.domain']).rows.flatMap(({ match, amounts }) =>
    amounts.map(({ month, amount }) => `${match['tag.domain']} ${new Date(month).toISOString().slice(0, 7)} ${amount}`),
  );

test.each([
  ['month and amount', 'tag.domain,month,amount\nml,2026-12,4200.5\nml,2027-01,1000\nweb,2026-12,300\nweb,2027-01,0\n'],
  [
    'a title, empty rows and totals',
    'Budget for Dec 2026,,,\n,,,\nDomain,Dec 2026,Jan 2027,Total\nml,"$4,200.50","$1,000.00","$5,200.50"\n\nweb,$300, $-   ,300\nTotal,4500.5,1000,5500.5\nIn USD\n',
  ],
  ['semicolons and decimal commas', 'sep=;\nDomain;Dez 26;Jan 27\nml;4.200,50 €;1.000 €\nweb;300;0\n;4.500,50;1.000\n'],
  ['a dash for no cents', 'Domain;Dez 26;Jan 27\nml;4.200,50;1.000,- €\nweb;300,--;0,-\n'],
  [
    'spaces as grouping',
    'domain\t01/12/2026\t31/01/2027\nml\tEUR 4 200,50\t1\u00a0000\nweb\t300\t0\nFY27 total\t4 500,50\t1000\n',
  ],
  [
    'an offset table',
    ',Month,Domain,Amount (USD)\n,Dec-26,ml,4200.50\n,1/2027,ml,1000\n,12/1/2026,web,300\n,January 2027,web,0\n,Total,,5500.5\n',
  ],
])('reads a file with %s', (_, text) => {
  expect(readLimits(text)).toEqual(['ml 2026-12 4200.5', 'ml 2027-01 1000', 'web 2026-12 300', 'web 2027-01 0']);
});

test('a name that contains "total" is a group, and (none) is the untagged group', () => {
  expect(readLimits('domain,2026-12\nml,1\n(none),2\nTotal Rewards,7\n')).toEqual([
    'ml 2026-12 1',
    'null 2026-12 2',
    'Total Rewards 2026-12 7',
  ]);
});

test.each([
  ['Budget (in thousands)\ndomain,2026-12\nml,4\n', 'fy.csv:1:9', 'amounts are scaled: in thousands'],
  ['Budget\nin k€\ndomain,2026-12\nml,4\n', 'fy.csv:2:4', 'amounts are scaled: k€'],
  ['Plan TEUR;\ndomain;2026-12\nml;4\n', 'fy.csv:1:6', 'amounts are scaled: TEUR'],
  ['Budget, $000s\ndomain,2026-12\nml,4\n', 'fy.csv:1:9', 'amounts are scaled: $000s'],
  ['domain,2026-12\nml,TBD\n', 'fy.csv:2:4', 'TBD, in the column 2026-12, is not an amount'],
  ['domain,2026-12\nml,4.200\n', 'fy.csv:2:4', 'may have a decimal mark or a thousands separator'],
  ['domain;2026-12\nml;1,5\nweb;2.5\n', 'fy.csv:3:5', 'is not an amount'],
  ['domain,2026-12\nml,4,200\n', 'fy.csv:2:6', 'more cells than the header'],
  ['domain,month,amount\nml,Dec,5\n', 'fy.csv:2:4', 'Dec is not a month'],
  ['domain,month,amount\nml,2026-12,5\n,2027-01,6\n', 'fy.csv:3:2', 'its column domain is blank'],
  ['team,month,amount\nml,2026-12,5\n', 'fy.csv:1:1', 'no column for tag.domain'],
  ['domain,Nov,Dec\nml,1,2\n', 'fy.csv:1:1', 'neither month and amount'],
  ['domain,2026-12,Dec 2026\nml,1,2\n', 'fy.csv:1:16', 'the month Dec 2026 twice'],
  ['domain,2026-12\nml,1\n"web,2\n', 'fy.csv:3:1', 'a quote is not closed'],
])('refuses %j at %s', (text, location, message) => {
  expect(() => readLimits(text)).toThrow(location);
  expect(() => readLimits(text)).toThrow(message);
});

test.each([
  ['Budget in USD', '1', ['USD']],
  ['Budget (£)', '1', ['£']],
  ['Budget (AWS) at 0.92 EUR per USD, total 1.2 M€ or $1,000', '1', []],
  ['Budget in EUR, billed in USD', '1', []],
  ['Usage is billed in USD', '€1', ['€']],
])('a file with the title %j and the amount %s has the currencies %j', (title, amount, expected) => {
  const { currencies } = parseLimitsFile({ path: 'fy.csv', text: `${title}\ndomain,2026-12\nml,${amount}\n` }, [
    'tag.domain',
  ]);
  expect([...currencies.keys()]).toEqual(expected);
});

const formatChecks = (...checks) =>
  `checks:\n${checks.map((keys, index) => `  - { id: c${index}, ${keys} }\n`).join('')}`;
const BUDGET = 'metric: cost, by: [tag.domain], window: month_to_date';

test('plan reports every key that does not apply', async () => {
  const cases = [
    [`${BUDGET}, limits_file: fy.xlsx`, 'fy.xlsx is a workbook: save as CSV'],
    [`${BUDGET}, limits_file: missing.csv`, 'missing.csv cannot be read'],
    [`${BUDGET}, limits_file: euros.csv`, "this amount is in €, and the check's value is in USD"],
    [`${BUDGET}, limits_file: twice.csv`, 'line 2 already gives this group a limit for 2026-12'],
    ['metric: cost, by: [tag.domain], window: 30d, limits_file: twice.csv', 'needs a window of whole months'],
    [`${BUDGET}, warn_at: 80, expect: { at_most: 1 }`, '80 needs its unit'],
    [`${BUDGET}, warn_at: 80%, expect: { at_least: 1 }`, 'the check has none'],
    ['metric: cost_forecast, window: 30d, expect: { at_most: 1 }', 'a forecast needs one period'],
    [
      'metric: cost_forecast, by: [sku], with: { opening_balance: 1 }, expect: { at_most: 1 }',
      'opening_balance is one amount',
    ],
    ['metric: cost, by: [day, month], window: 30d, expect: { at_most: 1 }', 'only one of day, week and month'],
    ['metric: cost, window: year_to_date, compare: previous_period, expect: { at_most: 1% }', 'needs 731 days'],
  ];
  const cwd = folderWith({
    'lakegate.yml': 'targets: { demo: { type: demo } }\n',
    'checks/all.yml': formatChecks(...cases.map(([keys]) => keys)),
    'euros.csv': 'domain,2026-12\nml,€5\n',
    'twice.csv': 'domain,2026-12\nml,5\nML,6\n',
  });
  const { code, stderr } = await lakegate(['plan'], { cwd });
  expect(code).toBe(2);
  for (const [, message] of cases) expect(stderr).toContain(message);
});

test('a report does not replace a limits file', async () => {
  const text = 'domain,2026-12\nml,5\n';
  const cwd = folderWith({
    'lakegate.yml': 'targets: { demo: { type: demo } }\n',
    'checks/all.yml': formatChecks(`${BUDGET}, limits_file: fy.txt`),
    'fy.txt': text,
  });
  const { code, stderr } = await lakegate(['run', '--markdown', 'fy.txt'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('would replace a file of the project')]);
  expect(readFileSync(join(cwd, 'fy.txt'), 'utf8')).toBe(text);
});
