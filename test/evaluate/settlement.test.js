import { expect, test } from 'vitest';
import { accountsOn, billing, eachDay, onFiles, usage, verdict } from '../support/account.js';
import { defineSettlementTests } from './settlement.js';

const account = accountsOn(onFiles);

defineSettlementTests(account);

test('the settled window is clipped to retention', () =>
  account(billing(usage('2027-02-13T00:00:00Z', 500, 'ml')), async ({ run }) => {
    const check = '  - { id: total, metric: cost, window: 30d, expect: { at_most: 100 } }\n';
    expect(verdict((await run(check)).by.total)).toBe('fail 530');
    expect(verdict((await run(check, { target: { retention_days: 30 } })).by.total)).toBe('pass 30');
  }));

test.each(['2027-03-15T05:17:00Z', '2027-03-02T05:17:00Z'])(
  'a healthy run of 200 budgets as of %s sends at most 3 statements',
  (asOf) => {
    const teams = Array.from({ length: 200 }, (_, index) => `team-${index}`);
    const days = eachDay('2027-02-27', '2027-03-14');
    const windows = ['30d', 'yesterday', 'month_to_date', '7d'];
    const checks = teams.map(
      (team, index) =>
        `  - { id: ${team}, metric: cost, where: { tag.team: ${team} }, window: ${windows[index % 4]}, expect: { at_most: 100 } }\n`,
    );
    return account(billing(teams.flatMap((team) => days.map((time) => usage(time, 1, team)))), async ({ run }) => {
      const { results } = await run(checks.join(''), { asOf });
      expect(new Set(results.checks.map(({ status }) => status))).toEqual(new Set(['pass']));
      expect(results.statements).toBeLessThanOrEqual(3);
    });
  },
);
