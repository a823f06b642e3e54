import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { DAY, HOUR, price, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';

const SEED = 20270315;
const HISTORY_HOURS = 45 * 24;
const WINDOW_DAYS = { yesterday: 1, '24h': 1, '3d': 3, '7d': 7, '30d': 30 };

/** A steady spend whose row for each hour arrives 1 to 24 hours after that hour starts. */
const steadyAccounts = fc.record({
  hourlySpend: fc.integer({ min: 1, max: 500 }),
  delayHours: fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 29, maxLength: 29 }),
  minute: fc.integer({ min: 0, max: 59 }),
});

function listArrivedUsage({ hourlySpend, delayHours }, asOf) {
  const lastHour = Math.floor(asOf / HOUR);
  return Array.from({ length: HISTORY_HOURS }, (_, index) => lastHour - index)
    .filter((hour) => (hour + delayHours[hour % delayHours.length]) * HOUR <= asOf)
    .map((hour) => usage(new Date(hour * HOUR).toISOString(), hourlySpend, 'ml'));
}

/** Each limit is 1 USD under the true spend (`over-*`), or equal to it (`healthy-*`). */
function createChecks({ hourlySpend }) {
  const createPair = (name, keys, spend) => [
    { id: `over-${name}`, ...keys, expect: { at_most: spend - 1 } },
    { id: `healthy-${name}`, ...keys, expect: { at_most: spend } },
  ];
  const dailySpend = 24 * hourlySpend;
  return [
    ...Object.entries(WINDOW_DAYS).flatMap(([window, days]) => [
      ...createPair(window, { metric: 'cost', where: { 'tag.team': 'ml' }, window }, days * dailySpend),
      ...createPair(`teams-${window}`, { metric: 'dbus', by: ['tag.team'], window }, days * dailySpend),
      { id: `healthy-floor-${window}`, metric: 'cost', window, expect: { at_least: days * dailySpend } },
      { id: `over-floor-${window}`, metric: 'cost', window, expect: { at_least: days * dailySpend + 1 } },
    ]),
    ...createPair('forecast', { metric: 'cost_forecast' }, 31 * dailySpend),
    { id: 'healthy-month', metric: 'cost', window: 'month_to_date', expect: { at_most: 31 * dailySpend } },
    ...['yesterday', '24h', '7d'].map((window) => ({
      id: `healthy-change-${window}`,
      metric: 'cost',
      window,
      compare: 'previous_period',
      expect: { between: ['-1%', '1%'] },
    })),
  ];
}

// Each hour has its own account. Even hours fall on the first day of a month.
const cases = (await fc.sample(steadyAccounts, { seed: SEED, numRuns: 24 })).map((account, hour) => {
  const day = Date.parse('2027-03-01') + (hour % 2) * hour * DAY;
  return { account, asOf: new Date(day + hour * HOUR + account.minute * 60_000).toISOString() };
});

test.each(cases)(
  'as of $asOf, late rows neither hide a breach nor block a healthy account',
  async ({ account, asOf }) => {
    const project = folderWith({
      'lakegate.yml': JSON.stringify({ targets: { export: { type: 'files', path: 'export' } } }),
      'checks/all.yml': JSON.stringify({ checks: createChecks(account) }),
      'export/billing/list_prices.jsonl': [price(1)],
      'export/billing/usage.jsonl': listArrivedUsage(account, Date.parse(asOf)),
    });
    const { checks } = await run({ project, asOf });
    const isExpected = ({ id, status, blocking }) =>
      id.startsWith('over-') ? status === 'fail' && blocking : !blocking;
    expect(checks.filter((check) => !isExpected(check)).map(({ id, status, reason }) => [id, status, reason])).toEqual(
      [],
    );
    expect(checks).toHaveLength(36);
  },
);
