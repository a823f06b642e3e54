import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, usage, verdict, verdicts } from '../support/account.js';

const formatCheck = (id, keys, condition = 'at_most: 100', metric = 'cost') =>
  `  - { id: ${id}, metric: ${metric}, ${keys}, expect: { ${condition} } }\n`;

export function defineSettlementTests(account) {
  test('a limit also applies to the latest settled window, and a comparison uses only settled usage', () => {
    const tables = billing(
      usage('2027-03-13T20:00:00Z', 150, 'ml'),
      usage('2027-03-13T20:00:00Z', 9, 'idle'),
      usage('2027-03-12T20:00:00Z', 20, 'web'),
      usage('2027-03-13T20:00:00Z', 40, 'web'),
      usage('2027-03-14T20:00:00Z', 30, 'web'),
      usage('2027-03-13T20:00:00Z', 300, 'ops'),
      usage('2027-03-14T20:00:00Z', 120, 'ops'),
    );
    const [ml, web, ops] = ['ml', 'web', 'ops'].map((team) => `where: { tag.team: ${team} }`);
    const formatWaiver = (upTo) => `waivers: [{ reason: Migration, until: 2099-01-01, up_to: ${upTo} }]`;
    return account(tables, async ({ run }) => {
      const { results, by, stdout } = await run(
        formatCheck('yesterday', `${ml}, window: yesterday`) +
          formatCheck('dbus', `${ml}, window: 24h`, 'at_most: 100', 'dbus') +
          formatCheck('under', `${web}, window: 24h`) +
          formatCheck('waiver-exceeded', `${ops}, window: 24h, ${formatWaiver(200)}`) +
          formatCheck('waived', `${ops}, window: 24h, ${formatWaiver(300)}`) +
          formatCheck('floor-missed', `${web}, window: yesterday`, 'at_least: 50') +
          formatCheck('floor-met', `${web}, window: yesterday`, 'at_least: 35') +
          formatCheck('change', `${web}, window: 24h, compare: previous_period`, 'at_most: 50%') +
          formatCheck('day-change', `${web}, window: yesterday, compare: previous_period`, 'at_most: 50%') +
          formatCheck('teams', 'by: [tag.team], window: 24h') +
          formatCheck('days', `${ml}, by: [day], window: yesterday`),
      );
      expect(verdicts(results)).toEqual({
        yesterday: 'fail 150',
        dbus: 'fail 150',
        under: 'pass 30',
        'waiver-exceeded': 'fail 300',
        waived: 'waived 120',
        'floor-missed': 'fail 30',
        'floor-met': 'inconclusive/too_early 30',
        change: 'fail 100',
        'day-change': 'fail 100',
        teams: 'fail null',
        days: 'fail null',
      });
      expect(groupVerdicts(by.teams)).toEqual({ ml: 'fail 150', ops: 'fail 120', web: 'pass 30', base: 'pass 1' });
      expect(groupVerdicts(by.days)['2027-03-13']).toBe('fail 150');
      expect(by.yesterday.breached_window).toEqual({
        kind: 'settled',
        from: '2027-03-13T00:00:00Z',
        to: '2027-03-14T00:00:00Z',
        value: '150',
      });
      expect(by.dbus.breached_window).toMatchObject({ from: '2027-03-13T12:00:00Z', to: '2027-03-14T12:00:00Z' });
      expect(by.yesterday.contributors[0]).toMatchObject({ name: 'JOBS', value: '150', share: '100' });
      expect(by.change.window.to).toBe('2027-03-14T12:00:00Z');
      expect(stdout).toContain('latest settled window, 2027-03-13 to 2027-03-14');
    });
  });

  test('custom SQL that sums usage is also tested on the settled window and the closed month', () => {
    const formatSqlCheck = (id, window, where, keys = '') =>
      `  - { id: ${id}, window: ${window}, ${keys}expect: { at_most: 100 }, sql: "SELECT ${keys && "custom_tags['team'] AS team, "}sum(usage_quantity) AS value FROM system.billing.usage WHERE ${where}${keys && ' GROUP BY 1'}" }\n`;
    const tables = billing(usage('2027-02-28T20:00:00Z', 150, 'ml'), usage('2027-03-02T10:00:00Z', 5, 'web'));
    return account(tables, async ({ run }) => {
      const { results, by } = await run(
        formatSqlCheck('day', 'yesterday', 'true') +
          formatSqlCheck('clock', '7d', 'usage_start_time >= current_timestamp() - INTERVAL 24 HOURS') +
          formatSqlCheck('under', '24h', "custom_tags['team'] <> 'ml'") +
          formatSqlCheck('month', 'month_to_date', 'true') +
          formatSqlCheck('teams', '24h', 'true', 'by: [team], '),
        { asOf: '2027-03-02T12:00:00Z' },
      );
      expect(verdicts(results)).toMatchObject({ day: 'fail 151', clock: 'fail 151', under: 'pass 6', month: 'warn 7' });
      expect(groupVerdicts(by.teams)).toEqual({ ml: 'fail 150', web: 'pass 5', base: 'pass 1' });
      expect(by.month.breached_window.value).toBe('178');
    });
  });

  test('unpriced usage in the settled window prevents a pass', () =>
    account(billing(usage('2027-03-13T20:00:00Z', 900, 'base', { sku_name: 'UNLISTED' })), async ({ run }) => {
      const { by } = await run(formatCheck('day', 'window: 24h'));
      expect([verdict(by.day), by.day.message]).toEqual([
        'inconclusive/unpriced_usage 1',
        expect.stringContaining('UNLISTED'),
      ]);
    }));

  test.each([
    ['2027-03-01T05:17:00Z', 'warn'],
    ['2027-03-03T23:00:00Z', 'warn'],
    ['2027-03-04T00:00:00Z', 'pass'],
  ])('after a month that closed over its limit, a to-date check as of %s is %s', (asOf, status) =>
    account(billing(usage('2027-02-28T20:00:00Z', 150, 'ml')), async ({ run }) => {
      const { code, by } = await run(
        formatCheck('ml', 'where: { tag.team: ml }, window: month_to_date') +
          formatCheck('teams', 'by: [tag.team], window: month_to_date') +
          formatCheck('forecast', 'where: { tag.team: base }', 'at_most: 100', 'cost_forecast'),
        { asOf },
      );
      expect([code, by.ml.status, by.teams.status, verdict(by.forecast)]).toEqual([0, status, status, 'pass 31']);
      const closedMonth = { kind: 'closed', from: '2027-02-01T00:00:00Z', to: '2027-03-01T00:00:00Z', value: '150' };
      expect(by.ml.breached_window).toEqual(status === 'warn' ? closedMonth : undefined);
    }),
  );

  test.each([
    // 13 settled days at 100, the 14th at its recorded 2,100, the 15th at the mean and not its recorded 30, 16 days left.
    ['2027-03-15T12:00:00Z', 'fail 5100'],
    // The mean of 23 February to 1 March, for 31 days.
    ['2027-03-03T00:00:00Z', 'pass 3100'],
    ['2027-03-01T00:30:00Z', 'pass 3100'],
  ])('a forecast as of %s is %s', (asOf, expected) => {
    const dailyUsage = eachDay('2027-02-01', '2027-03-14', 10).map((time) => usage(time, 100, 'ml'));
    const unsettledUsage = [usage('2027-03-14T20:00:00Z', 2000, 'ml'), usage('2027-03-15T10:00:00Z', 30, 'ml')];
    return account(billing(dailyUsage, unsettledUsage), async ({ run }) => {
      const { by } = await run(formatCheck('teams', 'by: [tag.team]', 'at_most: 3500', 'cost_forecast'), { asOf });
      expect(groupVerdicts(by.teams)).toEqual({ ml: expected, base: 'pass 31' });
    });
  });

  test('with under seven settled days of history, a forecast fails only on recorded spend', () =>
    account(billing(), async ({ run }) => {
      const checks = [100, 3].map((limit) =>
        formatCheck(`limit-${limit}`, 'window: month_to_date', `at_most: ${limit}`, 'cost_forecast'),
      );
      const { results } = await run(checks.join(''), { asOf: '2027-01-05T00:00:00Z' });
      expect(verdicts(results)).toEqual({ 'limit-100': 'inconclusive/too_early 4', 'limit-3': 'fail 4' });
    }));

  test("a project's metric that uses a price inherits the price gaps", () => {
    const files = {
      'sources/usage.yml': JSON.stringify({
        source: 'usage',
        measures: { net: { sum: 'usage_quantity', times: 'price * 0.8' }, row_cost: { max: 'cost' } },
        metrics: {
          net_cost: { value: 'net', unit: 'money' },
          largest_row: { value: 'row_cost', unit: 'money' },
          mean_price: { ratio: ['spend', 'quantity'], unit: 'number' },
          all_units: { value: 'quantity', unit: 'number' },
        },
      }),
      'sources/own.yml': JSON.stringify({
        source: 'own',
        time: 'billed_at',
        sql: 'SELECT usage_start_time AS billed_at, cost AS amount FROM {{source "usage"}} u',
        measures: { amount: { sum: 'amount' } },
        metrics: { own_cost: { value: 'amount', unit: 'money' } },
      }),
    };
    const metrics = ['net_cost', 'largest_row', 'mean_price', 'own_cost', 'all_units'];
    return account(billing(usage('2027-03-05T10:00:00Z', 10, 'ml', { sku_name: 'UNLISTED' })), async ({ run }) => {
      const checks = metrics.flatMap((metric) =>
        [7, 14].map((days) => formatCheck(`${metric}-${days}`, `window: ${days}d`, 'at_most: 100', metric)),
      );
      const { by } = await run(checks.join(''), { files });
      const getReasons = (days) => metrics.map((metric) => by[`${metric}-${days}`].reason);
      expect(getReasons(14)).toEqual([...Array(4).fill('unpriced_usage'), null]);
      expect(metrics.map((metric) => verdict(by[`${metric}-7`]))).toEqual(
        ['5.6', '1', '1', '7', '7'].map((value) => `pass ${value}`),
      );
    });
  });
}
