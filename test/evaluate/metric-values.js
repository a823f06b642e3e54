import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, price, steadyUsage, usage, verdicts } from '../support/account.js';

export function figures(account) {
  const ml = (time, quantity, more) => usage(time, quantity, 'ml', more);
  const traps = {
    'billing.list_prices': [
      price(0.5, { price_end_time: '2027-03-10T00:00:00Z' }),
      price(0.7, { price_start_time: '2027-03-10T00:00:00Z' }),
      price(0.9, { cloud: 'AZURE' }),
      price(0.4, { currency_code: 'EUR' }),
      price(0.023, { sku_name: 'STORAGE', usage_unit: 'DSU' }),
    ],
    'billing.usage': [
      ...steadyUsage,
      ml('2027-03-09T22:00:00Z', 10), // ends before the change: 5
      ml('2027-03-09T23:00:00Z', 10), // ends at the change: 7
      ml('2027-03-11T10:00:00Z', 100),
      ml('2027-03-11T10:00:00Z', -100, { record_type: 'RETRACTION' }),
      ml('2027-03-11T10:00:00Z', 80, { record_type: 'RESTATEMENT' }), // 56
      ml('2027-03-12T10:00:00Z', 20, { cloud: 'AZURE' }), // 18
      ml('2027-03-12T10:00:00Z', 1000, {
        sku_name: 'STORAGE',
        usage_unit: 'DSU',
        billing_origin_product: 'DEFAULT_STORAGE',
      }), // 23
      ml('2027-03-12T10:00:00Z', 5, { sku_name: 'GENIE_FREE_USAGE' }),
      ml('2027-03-07T11:00:00Z', 999), // an hour before the settled window
      ml('2027-03-15T12:00:00Z', 999), // at its end, which is outside
    ],
  };
  const checks = `
  - { id: cost, metric: cost, where: { tag.team: ml }, window: 7d, expect: { at_most: 100 } }
  - { id: dbus, metric: dbus, where: { tag.team: ml }, window: 7d, expect: { at_most: 125 }, warn_if: { above: 120 } }
  - { id: aws, metric: cost, where: { tag.team: ml, cloud: aws, unit: DBU }, window: 7d, expect: { equals: 68 } }`;

  test('cost is right across clouds, currencies, a price change, corrections and units, in any host time zone', () =>
    account(traps, async ({ run }) => {
      for (const TZ of ['Pacific/Kiritimati', 'America/Los_Angeles']) {
        const { code, results, by } = await run(checks, { env: { TZ } });
        expect(verdicts(results)).toEqual({ cost: 'fail 109', dbus: 'warn 125', aws: 'pass 68' });
        expect(code).toBe(1);
        expect(by.cost).toMatchObject({
          unit: 'USD',
          headroom: '-9',
          window: { from: '2027-03-08T12:00:00Z', to: '2027-03-15T12:00:00Z' },
        });
        expect(by.cost.evidence.tables[0]).toMatchObject({
          name: 'system.billing.usage',
          earliest: '2027-01-01T06:00:00Z',
        });
        expect(by.cost.contributors.slice(0, 2).map(({ name, value }) => [name, value])).toEqual([
          ['JOBS', '86'],
          ['DEFAULT_STORAGE', '23'],
        ]);
      }
    }));

  test("the target's currency picks the prices", () =>
    account(traps, async ({ run }) => {
      const { by } = await run(checks, { target: { currency: 'EUR' } });
      expect(by.aws).toMatchObject({ value: '40', unit: 'EUR' });
      expect(by.cost).toMatchObject({ reason: 'unpriced_usage', evidence: { unpriced_rows: 2 } });
    }));

  test('sums are exact to the last place', () =>
    account(
      billing(
        [0.1, 0.2].map((quantity) => usage('2027-03-12T10:00:00Z', quantity, 'tenths')),
        eachDay('2027-03-09', '2027-03-11').map((time) => usage(time, '0.333333333333333333', 'thirds')),
      ),
      async ({ run }) => {
        const { results } = await run(`
  - { id: meets, metric: cost, where: { tag.team: tenths }, window: 7d, expect: { at_most: 0.3 } }
  - { id: strict, metric: cost, where: { tag.team: tenths }, window: 7d, expect: { below: 0.3 } }
  - { id: thirds, metric: cost, where: { tag.team: thirds }, window: 7d, expect: { below: 1 } }`);
        expect(verdicts(results)).toEqual({
          meets: 'pass 0.3',
          strict: 'fail 0.3',
          thirds: 'pass 0.999999999999999999',
        });
      },
    ));

  const awkward = [
    "o'brien",
    'back\\slash',
    'r&d',
    'a|b',
    `a\${x}`,
    'x]]>y',
    'esc\u001b[31m',
    '007',
    '831877e8',
    '{{from}}',
    '50%_off',
  ];

  test('any tag value filters exactly, and stays text in every report', () =>
    account(billing(awkward.map((team, index) => usage('2027-03-12T10:00:00Z', index + 1, team))), async ({ run }) => {
      const written = (team) => (/^\d\w+$/.test(team) ? team : JSON.stringify(team));
      const each = awkward.map(
        (team, index) =>
          `  - { id: t${index}, metric: cost, where: { tag.team: ${written(team)} }, window: 7d, expect: { at_most: 0.5 } }`,
      );
      const { results, read, stdout, by } = await run(
        `${each.join('\n')}\n  - { id: all, metric: cost, by: [tag.team], window: 7d, expect: { at_most: 0.5 } }`,
      );
      expect(results.checks.slice(0, -1).map(({ value }) => value)).toEqual(
        awkward.map((_, index) => String(index + 1)),
      );
      expect(by.all.groups.map(({ key }) => key['tag.team']).sort()).toEqual([...awkward, 'base'].sort());
      expect(() => new SaxesParser().write(read('out.xml')).close()).not.toThrow();
      expect(read('out.md') + read('out.xml') + stdout).not.toContain('\u001b');
      expect(read('out.md')).not.toMatch(/a\|b/);
    }));

  test('filters: lists, missing values, patterns, and a `not` that keeps NULL', () =>
    account(
      billing(
        [
          ['ml', 10],
          ['ml-ops', 20],
          ['web', 40],
          [null, 80],
        ].map(([team, quantity]) => usage('2027-03-12T10:00:00Z', quantity, team)),
      ),
      async ({ run }) => {
        const filters = {
          list: '[ml, web]',
          missing: 'null',
          either: '[web, null]',
          like: '{ like: ml% }',
          not: '{ not: [ml, base] }',
          present: '{ not: null }',
        };
        const each = Object.entries(filters).map(
          ([id, filter]) =>
            `  - { id: ${id}, metric: cost, where: { tag.team: ${filter} }, window: 7d, expect: { at_most: 999 } }`,
        );
        const { results } = await run(each.join('\n'));
        expect(verdicts(results)).toEqual({
          list: 'pass 50',
          missing: 'pass 80',
          either: 'pass 120',
          like: 'pass 30',
          not: 'pass 140',
          present: 'pass 77',
        });
        // The probes, one scan for all six checks, and one lookup that verifies the members of the lists.
        expect(results.statements).toBe(3);
      },
    ));

  test('groups: own limits, a NULL group, listed groups with no rows, min_rows and every day', () =>
    account(
      billing(
        usage('2027-03-12T10:00:00Z', 50, 'ml'),
        usage('2027-03-12T23:00:00Z', 30, null),
        usage('2027-02-10T10:00:00Z', 30, 'quiet'),
      ),
      async ({ run }) => {
        const { by } = await run(`
  - id: teams
    metric: cost
    by: [tag.team]
    window: 7d
    expect: { at_most: 20 }
    groups:
      - { match: { tag.team: ml }, expect: { at_most: 60 } }
      - { match: { tag.team: quiet } }
      - { match: { tag.team: qiuet } }
  - { id: busy, metric: cost, by: [tag.team], window: 7d, min_rows: 2, expect: { at_most: 20 } }
  - { id: none-busy, metric: cost, by: [tag.team], window: 7d, min_rows: 8, expect: { at_most: 20 } }
  - { id: daily, metric: cost, where: { tag.team: ml }, by: [day], window: { from: 2027-03-11, to: 2027-03-14 }, expect: { at_least: 1 } }
  - { id: alive, metric: cost, where: { tag.team: base }, by: [day], window: 3d, expect: { at_least: 1 } }`);
        expect(groupVerdicts(by.teams)).toEqual({
          null: 'fail 30',
          ml: 'pass 50',
          base: 'pass 7',
          quiet: 'pass 0',
          qiuet: 'inconclusive/no_matching_rows null',
        });
        expect(by.teams).toMatchObject({ status: 'fail', value: null });
        expect(groupVerdicts(by.busy)).toEqual({ base: 'pass 7' });
        expect(by.busy.not_judged).toHaveLength(2);
        expect(by['none-busy'].reason).toBe('no_matching_rows');
        expect(groupVerdicts(by.daily)).toEqual({
          '2027-03-11': 'fail 0',
          '2027-03-12': 'pass 50',
          '2027-03-13': 'fail 0',
        });
        // The window starts at noon on the 12th, after that day's row.
        expect(by.alive).toMatchObject({ status: 'pass', not_judged: [{ key: { day: '2027-03-12' } }] });
      },
    ));

  test('a forecast is the settled days plus the last seven for each day left; a share is in percent', () =>
    account(billing(eachDay('2027-03-08', '2027-03-15').map((time) => usage(time, 3, null))), async ({ run }) => {
      const { results, by } = await run(`
  - { id: forecast, metric: cost_forecast, window: month_to_date, expect: { at_most: 100 } }
  - { id: budget, metric: cost, window: month_to_date, expect: { at_most: 100 } }
  - { id: untagged, metric: untagged_cost_share, with: { tags: [team] }, window: 7d, expect: { at_most: 75% } }`);
      // 39 is recorded. The 7th to the 13th total 25, the 14th and 15th are above that mean, and 16 days are left.
      expect(verdicts(results)).toEqual({ forecast: 'pass 96.142857142857', budget: 'pass 39', untagged: 'pass 75' });
      expect(by.budget.forecast).toBe('96.142857142857');
    }));

  test('a forecast does not pass a limit that unsettled spend has already broken', () =>
    account(billing(usage('2027-03-15T01:00:00Z', 500, 'ml')), async ({ run }) => {
      const forecast = (id, limit) => `  - { id: ${id}, metric: cost_forecast, expect: { at_most: ${limit} } }\n`;
      const { results } = await run(forecast('broken', 100) + forecast('roomy', 1000));
      expect(verdicts(results)).toEqual({ broken: 'fail 531', roomy: 'pass 531' });
    }));
}
