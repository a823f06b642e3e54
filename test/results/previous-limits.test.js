import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accountsOn, billing, eachDay, onFiles, usage } from '../support/account.js';

const account = accountsOn(onFiles);
const getPreviousArgs = ({ cwd }) => ['--previous', join(cwd, 'out.json')];
const formatBudget = (team, window = '10d') =>
  `  - { id: ${team}, metric: cost, where: { tag.team: ${team} }, window: ${window}, expect: { at_most: 100 } }\n`;

test('a standing breach shows both values, and blocks once it grows by more than 10% plus a day of spend', () => {
  // 200 over 10 days may grow by 20 + 20.
  const growthByTeam = { within: 40, beyond: 40.01 };
  const rows = Object.entries(growthByTeam).flatMap(([team, growth]) => [
    usage('2027-03-10T10:00:00Z', 200, team),
    usage('2027-03-14T10:00:00Z', growth, team),
  ]);
  const checks = `${formatBudget('within')}${formatBudget('beyond')}  - { id: dbus, metric: dbus, where: { tag.team: beyond }, window: 10d, expect: { at_most: 100 } }\n`;
  return account(billing(rows), async ({ run }) => {
    const previous = await run(checks, { asOf: '2027-03-13T12:00:00Z' });
    const { code, results, stdout, read } = await run(checks, { args: getPreviousArgs(previous) });
    expect(results.checks.map(({ change, blocking, previous_value }) => [change, blocking, previous_value])).toEqual([
      ['standing', false, '200'],
      ['new', true, '200'],
      ['standing', false, '200'],
    ]);
    expect(code).toBe(1);
    for (const report of [stdout, read('out.md'), read('out.xml')])
      expect(report).toMatch(/240\.00 USD.*was 200\.00 USD/s);
  });
});

test('a file of another project or target, or from the future, is refused, and one over 7 days old excuses nothing', () =>
  account(
    billing(eachDay('2027-01-01', '2027-03-15').map((time) => usage(time, 20, 'ml'))),
    async ({ run, command }) => {
      const checks = formatBudget('ml');
      const { results } = await run(checks);
      const runWithPrevious = (overrides) =>
        command(['run', '--previous', 'previous.json'], {
          checks,
          files: { 'previous.json': JSON.stringify({ ...results, ...overrides }) },
        });
      for (const [overrides, expectedCode, expectedText] of [
        [{ project: 'other' }, 2, 'has the results of other on prod'],
        [{ target: 'dev' }, 2, 'has the results of acme on dev'],
        [{ as_of: '2027-03-15T12:00:01Z' }, 2, 'has as_of 2027-03-15T12:00:01Z'],
        [{ as_of: '2027-03-08T12:00:00Z' }, 0, 'standing'],
        [{ as_of: '2027-03-08T11:59:59Z' }, 1, 'over 7 days old'],
      ]) {
        const { code, stdout, stderr } = await runWithPrevious(overrides);
        expect([code, (stdout + stderr).replace(/\s+/g, ' ')]).toEqual([
          expectedCode,
          expect.stringContaining(expectedText),
        ]);
      }
    },
  ));

test('a breach is not resolved because its month rolled over', () =>
  account(
    billing(usage('2027-02-20T10:00:00Z', 150, 'ml'), usage('2027-02-20T10:00:00Z', 150, 'web')),
    async ({ run }) => {
      const checks = formatBudget('ml', 'month_to_date') + formatBudget('web');
      const previous = await run(checks, { asOf: '2027-02-28T12:00:00Z' });
      const { code, results } = await run(checks, { asOf: '2027-03-05T12:00:00Z', args: getPreviousArgs(previous) });
      expect([previous.code, code, results.previous.resolved.map(({ check }) => check)]).toEqual([1, 0, ['web']]);
    },
  ));
