import { expect, test } from 'vitest';
import { accountsOn, billing, onFiles, usage } from '../support/account.js';

const account = accountsOn(onFiles);
const formatBudget = (id, team, limit) =>
  `  - { id: ${id}, metric: cost, where: { tag.team: ${team} }, window: 7d, expect: { at_most: ${limit} } }\n`;

test('--previous compares amounts only on one price basis', () =>
  account(billing(), async ({ run }) => {
    const checks = formatBudget('budget', 'base', 1);
    const exchange_rates = [{ from: '2027-01-01', rate: 0.9 }];
    const pricing = { rates: [{ discount: '10%' }], report_currency: 'EUR', exchange_rates };
    const files = { 'previous.json': (await run(checks, { target: { pricing } })).read('out.json') };
    const compareWith = async (changes) =>
      (
        await run(checks, {
          files,
          args: ['--previous', 'previous.json'],
          target: { pricing: { ...pricing, ...changes } },
        })
      ).by.budget;

    const nextMonth = await compareWith({ exchange_rates: [...exchange_rates, { from: '2027-04-01', rate: 0.8 }] });
    // 7 × 0.9 × 0.9.
    expect(nextMonth).toMatchObject({ change: 'standing', previous_value: '5.67' });
    const renegotiated = await compareWith({ rates: [{ discount: '20%' }] });
    expect(renegotiated.change).toBe('new');
    expect(renegotiated).not.toHaveProperty('previous_value');
  }));

test('a 20-row rate card and aliases add no statement to 200 budgets', () => {
  const teams = Array.from({ length: 200 }, (_, index) => `team-${index}`);
  return account(billing(teams.map((team) => usage('2027-03-10T10:00:00Z', 10, team))), async ({ run }) => {
    const checks = teams.map((team) => formatBudget(team, team, 10)).join('');
    const rates = Array.from({ length: 20 }, (_, index) => ({
      where: { sku: 'JOBS', product: 'JOBS' },
      discount: `${index + 1}%`,
      to: `2027-03-${String(index + 1).padStart(2, '0')}`,
    }));
    const tags = { team: { aliases: Object.fromEntries(teams.map((team) => [team, `${team}-eng`])) } };
    const [list, contract] = await Promise.all([
      run(checks),
      run(checks, { target: { pricing: { rates } }, config: { tags } }),
    ]);
    // The first rate that ends after 10 March is 11%.
    expect(new Set(contract.results.checks.map(({ value }) => value))).toEqual(new Set(['8.9']));
    expect(contract.results.statements).toBe(list.results.statements);
  });
});

test('an unlisted currency points to report_currency', () =>
  account(billing(), async ({ run }) => {
    const { by } = await run(formatBudget('budget', 'base', 100), { target: { currency: 'EUR' } });
    expect(by.budget.reason).toBe('unpriced_usage');
    expect(by.budget.message).toContain('set pricing.report_currency: EUR');
  }));
