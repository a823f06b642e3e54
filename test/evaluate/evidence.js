import { expect, test } from 'vitest';
import {
  audit,
  billing,
  eachDay,
  groupVerdicts,
  price,
  steadyUsage,
  usage,
  verdict,
  verdicts,
} from '../support/account.js';

const budget = (id, more, limit = 100) => `  - { id: ${id}, metric: cost, ${more}, expect: { at_most: ${limit} } }\n`;

export function evidence(account) {
  test('a mistyped tag is no evidence; a quiet team passes at 0', () =>
    account(billing(usage('2027-02-10T10:00:00Z', 30, 'finance')), async ({ run }) => {
      const { code, results, by } = await run(
        budget('typo', 'where: { tag.team: finanse }, window: month_to_date') +
          budget('quiet', 'where: { tag.team: finance }, window: month_to_date') +
          budget('banned', 'where: { product: ALL_PURPOSE }, window: 7d', 0),
      );
      expect(verdicts(results)).toEqual({
        typo: 'inconclusive/no_matching_rows null',
        quiet: 'pass 0',
        banned: 'pass 0',
      });
      expect(by.typo.message).toContain('Nearest values of tag.team: finance');
      expect(by.banned.reading).toBe('none_recorded');
      expect(code).toBe(3);
    }));

  test('the first minutes of a month are too early, and a feed that stopped is not', () =>
    account(billing(), async ({ run }) => {
      const checks = `${budget('month', 'window: month_to_date')}  - { id: forecast, metric: cost_forecast, expect: { at_most: 31 } }\n`;
      const early = await run(checks, { asOf: '2027-03-01T00:30:00Z' });
      expect(early.results.checks.map(verdict)).toEqual(['inconclusive/too_early null', 'pass 31']);
      expect([early.code, early.read('out.xml').match(/<skipped/g).length]).toEqual([0, 1]);

      const stopped = await run(
        budget('month', 'window: month_to_date') +
          budget('over', 'window: month_to_date', 10) +
          budget('past', 'window: last_month'),
        { asOf: '2027-03-22T12:00:00Z' },
      );
      expect(verdicts(stopped.results)).toEqual({
        month: 'inconclusive/data_not_arrived 15',
        over: 'fail 15',
        past: 'pass 28',
      });
      expect((await run(budget('month', 'window: month_to_date'), { asOf: '2027-04-01T00:30:00Z' })).code).toBe(3);
    }));

  test('a lower limit waits for rows that are due, and still fails once a settled window misses it', () =>
    account(billing(usage('2027-03-08T06:00:00Z', 10, 'late')), async ({ run }) => {
      const least = (id, more) => `  - { id: ${id}, metric: cost, ${more}, expect: { at_least: 10 } }\n`;
      const { results, by } = await run(
        least('month', 'where: { tag.team: base }, window: { from: 2027-03-10 }') +
          least('was-met', 'where: { tag.team: late }, window: 7d') +
          least('missed', 'where: { tag.team: base }, window: 7d'),
      );
      expect(verdicts(results)).toEqual({
        month: 'inconclusive/too_early 6',
        'was-met': 'inconclusive/too_early null',
        missed: 'fail 7',
      });
      expect(by.missed.window.recorded_through).toBe('2027-03-15T06:00:00Z');

      const atMidnight = await run(least('day', 'window: { from: 2027-03-14, to: 2027-03-15 }'), {
        asOf: '2027-03-15',
      });
      expect(atMidnight.by.day.message).toContain('It can be evaluated from 2027-03-16.');
    }));

  test('unpriced usage stops a pass for its own group alone, and hides no breach', () =>
    account(
      billing(
        ['ml', 'web'].map((team) => usage('2027-03-12T10:00:00Z', 5, team, { sku_name: 'NEW_SKU' })),
        usage('2027-03-12T10:00:00Z', 500, 'web'),
      ),
      async ({ run }) => {
        const { by } = await run(
          budget('teams', 'by: [tag.team], window: 7d') +
            budget('accepts', 'where: { tag.team: ml }, window: 7d, accept_incomplete: [unpriced_usage]'),
        );
        expect(groupVerdicts(by.teams)).toEqual({
          web: 'fail 500',
          ml: 'inconclusive/unpriced_usage 0',
          base: 'pass 7',
        });
        expect(by.teams.groups[1].message).toContain('NEW_SKU');
        expect(by.teams.evidence.unpriced_rows).toBe(2);
        expect(by.accepts).toMatchObject({ status: 'pass', caveats: [{ reason: 'unpriced_usage', accepted: true }] });
        const free = await run(budget('ml', 'where: { tag.team: ml }, window: 7d'), {
          target: { unpriced_skus: ['NEW_SKU'] },
        });
        expect(verdicts(free.results)).toEqual({ ml: 'pass 0' });
      },
    ));

  test('overlapping prices neither double a total nor let it fail; a repeated price is one price', () =>
    account(
      {
        'billing.usage': steadyUsage,
        'billing.list_prices': [price(1), price(1), price(2, { price_start_time: '2027-03-14T00:00:00Z' })],
      },
      async ({ run }) => {
        const { results } = await run(budget('overlap', 'window: 7d', 1) + budget('before', 'window: last_month'));
        expect(verdicts(results)).toEqual({ overlap: 'inconclusive/ambiguous_price 7', before: 'pass 28' });
      },
    ));

  test('short history is named with the day on which it clears; a missing schema touches only its checks', () =>
    account({ ...billing(), 'billing.usage': steadyUsage.slice(-10) }, async ({ run }) => {
      const { code, results, by } = await run(`${
        budget('month', 'window: 30d') +
        budget('over', 'window: 30d', 5) +
        budget('week', 'window: 7d') +
        budget('declared', 'window: 7d, requires: [billing, compute]')
      }  - { id: growth, metric: cost, window: 7d, compare: previous_period, expect: { at_most: 10% } }
  - { id: cpu, metric: cluster_cpu, window: 7d, expect: { at_least: 10% } }`);
      expect(verdicts(results)).toEqual({
        month: 'inconclusive/history_too_short 10',
        over: 'fail 10',
        week: 'pass 7',
        declared: 'inconclusive/schema_unavailable 7',
        growth: 'inconclusive/history_too_short 250',
        cpu: 'inconclusive/schema_unavailable null',
      });
      // The first row is from 6 March at 06:00, so the first whole 30 days end on 5 April at 06:00.
      expect(by.month.message).toContain('clears on 2027-04-06');
      expect(by.over).toMatchObject({
        reading: 'at_least',
        caveats: [{ reason: 'history_too_short', accepted: false }],
      });
      expect(by.cpu.message).toContain('GRANT USE SCHEMA, SELECT ON SCHEMA system.compute TO');
      expect(code).toBe(1);
    }));

  test('an advisory check never changes the exit code', () =>
    account(billing(), async ({ run }) => {
      const { code, results } = await run(
        budget('over', 'window: 7d, severity: warn', 1) +
          budget('typo', 'where: { tag.team: x }, window: 7d, severity: warn'),
      );
      expect([code, verdicts(results)]).toEqual([0, { over: 'warn 7', typo: 'inconclusive/no_matching_rows null' }]);
    }));

  const days = eachDay('2027-02-01', '2027-03-15');
  const listed = (table_schema, table_name) => ({
    table_catalog: 'prod',
    table_schema,
    table_name,
    table_type: 'MANAGED',
  });
  const estate = {
    'access.audit': [
      ...days.map((time) => audit(time, 'getTable', { full_name_arg: 'prod.sales.orders' })),
      audit('2027-03-12T10:00:00Z', 'updatePermissions', { securable_type: 'schema', securable_full_name: 'prod.hr' }),
    ],
    'access.table_lineage': days.map((event_time) => ({
      event_time,
      workspace_id: '1',
      entity_type: 'JOB',
      entity_id: '7',
      source_table_full_name: 'prod.sales.orders',
    })),
    'information_schema.tables': [listed('finance', 'payroll'), listed('hr', 'people'), listed('sales', 'orders')],
  };
  const none = (id, metric, table) =>
    `  - { id: ${id}, metric: ${metric}, where: { table: ${table} }, window: 7d, expect: { equals: 0 } }\n`;

  test('a zero count needs a known object, and absent lineage is never a zero', () =>
    account(estate, async ({ run }) => {
      const { results, by, stdout } = await run(
        none('known', 'permission_changes', 'Prod.Finance.Payroll') +
          none('misspelt', 'permission_changes', 'prod.finance.payrol') +
          none('one-misspelt', 'permission_changes', '[prod.finance.payroll, prod.sales.order]') +
          none('inherited', 'permission_changes', 'prod.hr.people') +
          none('unread', 'table_consumers', 'prod.finance.payroll') +
          none('read', 'table_consumers', 'prod.sales.orders'),
      );
      expect(verdicts(results)).toEqual({
        known: 'pass 0',
        misspelt: 'inconclusive/unknown_object null',
        'one-misspelt': 'inconclusive/unknown_object null',
        inherited: 'fail 1',
        unread: 'inconclusive/lineage_incomplete null',
        read: 'fail 1',
      });
      expect(stdout).toContain('none recorded between 2027-03-08 12:00 and');
      expect(by.misspelt.message).toContain('prod.finance.payroll');
    }));

  test('an empty lineage table, and a caller who sees no objects, carry no verdict', () =>
    account(
      { ...estate, 'access.table_lineage': [], 'information_schema.tables': [listed('information_schema', 'tables')] },
      async ({ run }) => {
        const { results } = await run(
          `${none('unread', 'table_consumers', 'prod.finance.payroll')}  - { id: few, metric: table_count, expect: { at_most: 5 } }`,
        );
        expect(results.checks.map(({ reason }) => reason)).toEqual(['lineage_incomplete', 'not_visible']);
      },
    ));

  test('identities are masked in everything written, yet filters and waivers match the real ones', () =>
    account(
      {
        'access.audit': [
          ...estate['access.audit'],
          ...['analyst-2@example.com', 'robot-7f3a'].map((who) =>
            audit('2027-03-12T10:00:00Z', 'updatePermissions', {}, who),
          ),
        ],
      },
      async ({ run }) => {
        const checks = `
  - id: grants
    metric: permission_changes
    by: [user]
    where: { user: { not: analyst-1@example.com } }
    window: 7d
    expect: { equals: 0 }
    waivers: [{ match: { user: robot-7f3a }, until: 2099-01-01, reason: analyst-2@example.com runs robot-7f3a }]
  - { id: robot, metric: permission_changes, where: { user: [robot-7f3a] }, window: 7d, expect: { equals: 0 } }
  - id: broken
    sql: SELECT max(CAST(user_identity.email AS INT)) AS value FROM system.access.audit WHERE user_identity.email LIKE 'r%'
    window: 7d
    expect: { equals: 0 }
  - id: aliased
    sql: SELECT user_identity.email AS who, max(user_identity.email) AS again, count(*) AS value FROM system.access.audit GROUP BY 1
    by: [who]
    window: 7d
    expect: { equals: 0 }`;
        const masked = await run(checks, { args: ['--debug'] });
        expect(masked.by.grants.groups.map(({ status }) => status)).toEqual(['fail', 'waived']);
        expect(new Set(masked.by.grants.groups.map(({ key }) => key.user)).size).toBe(2);
        const written = [
          masked.stdout,
          masked.stderr,
          ...['json', 'xml', 'md'].map((format) => masked.read(`out.${format}`)),
        ];
        expect(written.join()).not.toMatch(/example\.com|robot-7f3a|[\uFDD0\uFDD1]/);
        const shown = await run(checks, { args: ['--show-identities'] });
        expect(groupVerdicts(shown.by.grants)).toEqual({ 'analyst-2@example.com': 'fail 1', 'robot-7f3a': 'waived 1' });
      },
    ));

  test("a library check may have nothing to measure, but not because of the user's own mistyped filter", () =>
    account(billing(), async ({ run }) => {
      // No usage here is serverless, so the check has no value.
      const using = (id, more) => `  - { use: cost/performance-mode, severity: error, id: ${id}, ${more} }\n`;
      const { results, by } = await run(
        using('plain', 'owner: a') +
          using('real', 'where: { tag.team: base }') +
          using('typo', 'where: { tag.team: bsae }') +
          using('group', 'by: [tag.team], groups: [{ match: { tag.team: bsae } }]') +
          using('excused', 'where: { tag.team: bsae }, accept_incomplete: [no_matching_rows]'),
      );
      expect(verdicts(results)).toEqual({
        plain: 'inconclusive/no_matching_rows null',
        real: 'inconclusive/no_matching_rows null',
        typo: 'inconclusive/no_matching_rows null',
        group: 'inconclusive/no_matching_rows null',
        excused: 'inconclusive/no_matching_rows null',
      });
      expect(results.checks.filter(({ blocking }) => blocking).map(({ id }) => id)).toEqual(['typo', 'group']);
      expect(by.typo.message).toContain('Nearest values of tag.team: base');
    }));
}
