import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, price, usage, verdicts } from '../support/account.js';

export function comparisons(account) {
  test('growth: from nothing, to nothing, and under ignore_below', () =>
    account(
      billing(
        usage('2027-03-12T10:00:00Z', 80, 'new'),
        usage('2027-03-03T10:00:00Z', 80, 'gone'),
        [usage('2027-03-03T10:00:00Z', 100, 'ml'), usage('2027-03-12T10:00:00Z', 125, 'ml')],
        [usage('2027-03-03T10:00:00Z', 1, 'small'), usage('2027-03-12T10:00:00Z', 9, 'small')],
        // Inside the lag, so on neither side.
        usage('2027-03-15T01:00:00Z', 999, 'ml'),
      ),
      async ({ run }) => {
        const { by, stdout } = await run(`
  - { id: spike, metric: cost, by: [tag.team], window: 7d, compare: previous_period, ignore_below: 50, expect: { between: [-50%, 25%] } }
  - { id: all-small, metric: cost, by: [tag.team], window: 7d, compare: previous_period, ignore_below: 500, expect: { at_most: 25% } }`);
        expect(groupVerdicts(by.spike)).toEqual({ new: 'fail null', gone: 'fail -100', ml: 'pass 25' });
        expect(by.spike.groups[0]).toMatchObject({ reading: 'new', current: '80', baseline: '0' });
        expect(by.spike.not_judged.map(({ key }) => key['tag.team'])).toEqual(['base', 'small']);
        expect(by.spike.window).toMatchObject({ from: '2027-03-07T12:00:00Z', to: '2027-03-14T12:00:00Z' });
        expect(by['all-small'].status).toBe('pass');
        expect(stdout).toMatch(/tag\.team = new +new/);
      },
    ));

  const flat = eachDay('2026-02-01', '2027-04-02').map((time) => usage(time, 10, 'flat'));

  test('flat daily spend is 0% over unequal months, against last year, and against the usual week', () =>
    account(
      {
        'billing.list_prices': [price(1)],
        // Weeks of 1000, 10, 30 and 20 before a week of 50: the median is 25.
        'billing.usage': [
          ...flat,
          ...Object.entries({ '03-02': 1000, '03-09': 10, '03-16': 30, '03-23': 20, '03-30': 50 }).map(
            ([day, quantity]) => usage(`2027-${day}T10:00:00Z`, quantity, 'bumpy'),
          ),
        ],
      },
      async ({ run }) => {
        const change = (id, team, window, compare) =>
          `  - { id: ${id}, metric: cost, where: { tag.team: ${team} }, window: ${window}, compare: ${compare}, expect: { equals: 0 } }\n`;
        const checks =
          change('month', 'flat', 'last_month', 'previous_period') +
          change('year', 'flat', '7d', 'year_before') +
          change('usual', 'bumpy', '7d', 'usual') +
          change('to-date', 'flat', 'month_to_date', 'previous_period');
        const { results, by } = await run(checks, { asOf: '2027-04-03T00:00:00Z', target: { retention_days: 3650 } });
        expect(verdicts(results)).toEqual({ month: 'pass 0', year: 'pass 0', usual: 'fail 100', 'to-date': 'pass 0' });
        expect(by.month).toMatchObject({ current: '310', baseline: '280', comparison: { per_day: true } });
        // On 31 March the month so far is longer than all of February.
        const long = await run(change('to-date', 'flat', 'month_to_date', 'previous_period'), {
          asOf: '2027-03-31T00:00:00Z',
        });
        expect(long.by['to-date']).toMatchObject({
          value: '0',
          comparison: { periods: [{ from: '2027-02-01T00:00:00Z', to: '2027-03-01T00:00:00Z' }] },
        });
      },
    ));
}
