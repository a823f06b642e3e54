import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, price, usage, verdict, verdicts } from '../support/account.js';

const formatCheck = (id, keys, metric = 'cost') => `  - { id: ${id}, metric: ${metric}, ${keys} }\n`;

const createDailyUsage = (first, last, quantity, team) =>
  eachDay(first, last).map((time) => usage(time, quantity, team));

const BUDGETS = `Team;Owner;Feb 2027;Mar 2027;Apr 2027
ML;ml-platform;250,00;1.000,00;400,00
web;web-platform;300,00;35,00;100,00
ended;;5,00;;
`;

export function defineBudgetTests(account) {
  test('weeks start on Monday, and quarters and years at fiscal_year_start', () =>
    account(
      billing(
        createDailyUsage('2027-01-01', '2027-03-17', 10, 'ml'),
        createDailyUsage('2026-11-01', '2026-12-31', 2, 'ml'),
      ),
      async ({ run }) => {
        const ml = 'where: { tag.team: ml }';
        const windows = ['week_to_date', 'last_week', 'quarter_to_date', 'last_quarter', 'year_to_date'];
        const { results, by } = await run(
          windows.map((window) => formatCheck(window, `${ml}, window: ${window}, expect: { at_most: 1000 }`)).join('') +
            formatCheck('closed-week', `${ml}, window: week_to_date, expect: { at_most: 60 }`) +
            formatCheck('growth', `${ml}, window: last_week, compare: previous_period, expect: { at_most: 1% }`) +
            formatCheck('weeks', `${ml}, by: [week], window: { from: 2027-02-26 }, expect: { between: [50, 70] }`) +
            formatCheck(
              'months',
              `${ml}, by: [month], window: { from: 2026-12-01 }, expect: { between: [200, 300] }, groups: [{ match: { month: 2026-12 }, expect: { at_most: 62 } }]`,
            ),
          { asOf: '2027-03-17T12:00:00Z', config: { fiscal_year_start: 'February' } },
        );
        expect(verdicts(results)).toMatchObject({
          week_to_date: 'pass 30',
          last_week: 'pass 70',
          quarter_to_date: 'pass 450',
          // 61 days at 2, and 31 at 10.
          last_quarter: 'pass 432',
          year_to_date: 'pass 450',
          'closed-week': 'warn 30',
          growth: 'pass 0',
        });
        // 365 days at 10.
        expect(by.year_to_date).toMatchObject({ forecast: '3650', forecast_to: '2028-02-01T00:00:00Z' });
        expect(groupVerdicts(by.weeks)).toEqual({ '2027-03-01': 'pass 70', '2027-03-08': 'pass 70' });
        expect(by.weeks.not_judged.map(({ key }) => key.week)).toEqual(['2027-02-22', '2027-03-15']);
        expect(groupVerdicts(by.months)).toEqual({
          '2026-12': 'pass 62',
          '2027-01': 'fail 310',
          '2027-02': 'pass 280',
        });
      },
    ));

  test('a forecast has a range and a crossing date, and a commitment that is behind fails', () => {
    // 10 a day, and 14 more on one day before the basis.
    const tables = billing(
      createDailyUsage('2027-01-01', '2027-03-15', 10, 'ml'),
      usage('2027-02-20T08:00:00Z', 14, 'ml'),
    );
    const formatForecast = (id, keys) => formatCheck(id, `where: { tag.team: ml }, ${keys}`, 'cost_forecast');
    const commitment = 'window: { from: 2027-03-01, to: 2027-05-01 }, with: { opening_balance: 1000 }';
    return account(tables, async ({ run }) => {
      const { results, by, stdout, read } = await run(
        formatForecast('behind', `${commitment}, expect: { between: [1700, 2000] }`) +
          formatForecast('reached', `${commitment}, expect: { at_least: 1500 }`) +
          formatForecast('over', `${commitment}, expect: { at_most: 1500 }`) +
          formatForecast('crossed', 'expect: { at_most: 45 }') +
          formatForecast('crossed-early', 'window: year_to_date, expect: { at_most: 45 }') +
          formatForecast('reached-early', 'window: year_to_date, expect: { at_least: 400 }') +
          formatForecast('week', 'window: week_to_date, expect: { at_most: 70 }') +
          formatForecast('ended', 'window: { from: 2027-02-01, to: 2027-03-01 }, expect: { at_least: 300 }') +
          formatForecast('unstarted', 'window: { from: 2027-04-01, to: 2027-05-01 }, expect: { at_least: 900 }') +
          formatCheck('teams', 'by: [tag.team], window: quarter_to_date, expect: { at_most: 900 }', 'cost_forecast'),
      );
      expect(verdicts(results)).toMatchObject({
        behind: 'fail 1610',
        reached: 'pass 1610',
        over: 'fail 1610',
        crossed: 'fail 310',
        week: 'pass 70',
        ended: 'fail 294',
      });
      expect(by.unstarted.reason).toBe('too_early');
      // 1,130 is settled, and 48 days remain at 10 ± 2. Today's 10 is already recorded, as is yesterday's.
      expect(by.behind.forecast_range).toEqual({ low: '1518', high: '1706' });
      expect(['behind', 'reached', 'over', 'crossed'].map((id) => by[id].crossing_date)).toEqual([
        undefined,
        '2027-04-19',
        '2027-04-20',
        '2027-03-05',
      ]);
      // Both precede the last 28 settled days: 50 on the 5th day, and 400 on the 40th.
      expect([by['crossed-early'].crossing_date, by['reached-early'].crossing_date]).toEqual([
        '2027-01-05',
        '2027-02-09',
      ]);
      expect(groupVerdicts(by.teams)).toEqual({ ml: 'fail 914', base: 'pass 90' });
      expect(by.teams.groups[1].forecast_range).toEqual({ low: '90', high: '90' });
      for (const report of [stdout, read('out.md'), read('out.xml')]) {
        expect(report).toContain('range 1,518.00 USD to 1,706.00 USD');
        expect(report).toContain('crosses the limit on 2027-04-20');
      }
    });
  });

  test('limits_file gives each group its limit, owner and warning', () => {
    const tables = billing(
      createDailyUsage('2027-02-01', '2027-03-15', 10, 'ml'),
      createDailyUsage('2027-02-01', '2027-03-15', 2, 'web'),
    );
    const options = {
      files: { 'budgets.csv': BUDGETS, 'total.csv': 'month,amount\n2027-03,200\n' },
      config: { fiscal_year_start: 2 },
    };
    const formatBudget = (id, window, keys = '', by = 'tag.team') =>
      formatCheck(id, `by: [${by}], window: ${window}, limits_file: budgets.csv${keys && `, ${keys}`}`);
    const fallback = 'expect: { at_most: 16 }';
    return account(tables, async ({ run }) => {
      const { by, stdout, read } = await run(
        formatBudget('month', 'month_to_date', 'warn_at: 80%') +
          formatBudget(
            'fallback',
            'month_to_date',
            `${fallback}, warn_at: 90%, groups: [{ match: { tag.team: ml }, owner: research }, { match: { tag.team: web }, expect: { at_most: 20 } }]`,
          ) +
          formatBudget('one-team', 'month_to_date', 'where: { tag.team: ML }') +
          formatBudget('other-teams', 'month_to_date', 'where: { tag.team: { not: [ml, base] } }') +
          formatBudget('quarter', 'quarter_to_date') +
          formatBudget('year', 'year_to_date', fallback) +
          formatBudget(
            'months',
            'quarter_to_date',
            'where: { tag.team: [ml, web, ended] }, accept_incomplete: no_matching_rows',
            'tag.team, month',
          ) +
          formatCheck('total', 'window: month_to_date, limits_file: total.csv, warn_at: 95%'),
        options,
      );
      expect(groupVerdicts(by.month)).toEqual({ ml: 'pass 150', web: 'warn 30', base: 'inconclusive/no_limit 15' });
      expect(by.month.groups[1]).toMatchObject({
        owner: 'web-platform',
        expect: { at_most: '35' },
        warn_if: { at_least: '28' },
      });
      expect(groupVerdicts(by.fallback)).toEqual({ ml: 'pass 150', web: 'fail 30', base: 'warn 15' });
      expect(by.fallback.groups.map(({ owner }) => owner)).toEqual(['web-platform', undefined, 'research']);
      expect(groupVerdicts(by['one-team'])).toEqual({ ml: 'pass 150' });
      expect(groupVerdicts(by['other-teams'])).toEqual({ web: 'pass 30' });
      const quarterLimits = by.quarter.groups.flatMap(({ expect }) => expect.at_most ?? []);
      expect(quarterLimits).toEqual(['435', '1650']);
      expect(groupVerdicts(by.year)).toMatchObject({ ml: 'inconclusive/no_limit 430' });
      expect(by.year.groups.find(({ key }) => key['tag.team'] === 'ml').message).toContain(
        'no amount for 2027-05, 2027-06',
      );
      expect(groupVerdicts(by.months)).toMatchObject({
        'ml 2027-02': 'fail 280',
        'ml 2027-03': 'pass 150',
        'web 2027-02': 'pass 56',
      });
      expect(verdict(by.total)).toBe('warn 195');
      for (const report of [stdout, read('out.md'), read('out.xml')]) expect(report).toContain('owner web-platform');

      // February's spend is tested against February's limits: 280 > 250, and 56 < 300.
      const closed = await run(formatBudget('month', 'month_to_date', 'expect: { at_most: 99 }'), {
        ...options,
        asOf: '2027-03-02T12:00:00Z',
      });
      expect(groupVerdicts(closed.by.month)).toEqual({ ml: 'warn 20', web: 'pass 4', base: 'pass 2' });
      expect(closed.by.month.message).toContain('over its limit of 250.00 USD, at 280.00 USD');
    });
  });
}

/** Needs the default retention, which the Spark suite overrides. */
export function defineLeapYearTest(account) {
  test('on day 366, year_to_date neither passes nor blocks if its first rows have expired', () => {
    const tables = {
      'billing.usage': createDailyUsage('2028-01-01', '2028-12-31', 1, 'ml'),
      'billing.list_prices': [price(1)],
    };
    return account(tables, async ({ run }) => {
      const { code, by } = await run(formatCheck('year', 'window: year_to_date, expect: { at_most: 400 }'), {
        asOf: '2028-12-31T12:00:00Z',
      });
      expect([code, verdict(by.year)]).toEqual([0, 'inconclusive/history_too_short 366']);
    });
  });
}
