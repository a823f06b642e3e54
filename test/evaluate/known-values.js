import { expect, test } from 'vitest';
import { audit, billing, eachDay, groupVerdicts, usage, verdicts } from '../support/account.js';

const change_time = '2026-06-01T00:00:00Z';
const UNKNOWN = 'inconclusive/no_matching_rows';

export const formatChecks = (entries) =>
  Object.entries(entries)
    .map(([id, keys]) => `  - { id: ${id}, ${keys} }\n`)
    .join('');

export const createWeeklyCheck = (metric, keys, limit = 0) =>
  `metric: ${metric}, ${keys}, window: 7d, expect: { at_most: ${limit} }`;

const createBudget = (keys, limit) => createWeeklyCheck('cost', keys, limit);

export function defineKnownValueTests(account) {
  // In the window, `base` spends 7 USD and `finance` 700. The only row of `legacy` is 200 days old.
  const spend = billing(usage('2027-03-10T10:00:00Z', 700, 'finance'), usage('2026-08-27T10:00:00Z', 5, 'legacy'));

  test('each list member, pattern, tag key and parameter of a cost check is verified', () =>
    account(spend, async ({ run }) => {
      const { results, by } = await run(
        formatChecks({
          member: createBudget('where: { tag.team: [base, finanse] }', 100),
          pattern: createBudget('where: { tag.team: { like: [ba%, finans%] } }', 100),
          retained: createBudget('where: { tag.team: [base, legacy] }', 100),
          'retained-zero': createBudget('where: { tag.team: legacy }', 0),
          breach: createBudget('where: { tag.team: [bsae, finance] }', 100),
          excluded: createBudget('where: { tag.team: { not: [finance, nobody] } }', 100),
          'excluded-key': createBudget('where: { tag.taem: { not: finance } }', 1000),
          'zero-key': createBudget('where: { tag.taem: finance }', 0),
          'by-key': createBudget('by: [tag.taem]', 1000),
          product: createBudget('where: { product: JBOS }', 0),
          documented: createBudget('where: { product: ALL_PURPOSE }', 0),
          accepted: createBudget('where: { sku: GPU }, accept_incomplete: no_matching_rows', 0),
          products: createWeeklyCheck('background_cost_share', 'with: { products: [JBOS] }', '5%'),
          days: createWeeklyCheck('weekend_cost_share', 'with: { days: [Sunday] }', '5%'),
          listed: createBudget(
            'by: [tag.team], groups: [{ match: { tag.team: lgacy }, expect: { at_most: 0 } }]',
            1000,
          ),
        }),
      );
      expect(verdicts(results)).toEqual({
        member: `${UNKNOWN} 7`,
        pattern: `${UNKNOWN} 7`,
        retained: 'pass 7',
        'retained-zero': 'pass 0',
        breach: 'fail 700',
        excluded: 'pass 7',
        'excluded-key': `${UNKNOWN} 707`,
        'zero-key': `${UNKNOWN} null`,
        'by-key': `${UNKNOWN} null`,
        product: `${UNKNOWN} null`,
        documented: 'pass 0',
        accepted: 'pass 0',
        products: `${UNKNOWN} 0`,
        days: `${UNKNOWN} 0`,
        listed: `${UNKNOWN} null`,
      });
      expect(by.member.blocking).toBe(true);
      expect(by.member.message).toContain('Nearest values of tag.team: finance.');
      expect(by.product.message).toContain('Nearest values of product: JOBS');
      for (const id of ['zero-key', 'by-key']) expect(by[id].message).toContain('Nearest values of tag key: team.');
      expect(by.breach.caveats).toMatchObject([{ reason: 'no_matching_rows', accepted: false }]);
      expect(groupVerdicts(by.listed)).toEqual({ lgacy: `${UNKNOWN} null`, base: 'pass 7', finance: 'pass 700' });
    }));

  const createJob = (job_id, name, tags) => ({ workspace_id: '1', job_id, name, tags, change_time });
  const createTableRow = (table_name, columns) => ({ catalog_name: 'prod', schema_name: 'hr', table_name, ...columns });
  const dataset = {
    'access.audit': eachDay('2027-03-01', '2027-03-15').map((time) => audit(time, 'getTable')),
    'lakeflow.jobs': [createJob('7', 'nightly', { team: 'etl' }), createJob('8', 'dormant', { team: 'ml' })],
    'lakeflow.job_run_timeline': eachDay('2027-02-01', '2027-03-15').map((time, index) => ({
      workspace_id: '1',
      job_id: '7',
      run_id: `${index}`,
      period_start_time: time,
      period_end_time: time,
      result_state: 'SUCCEEDED',
    })),
    'information_schema.tables': [{ table_catalog: 'prod', table_schema: 'hr', table_name: 'people' }],
    'information_schema.table_tags': [createTableRow('people', { tag_name: 'GDPR ', tag_value: '' })],
    'information_schema.column_tags': [
      createTableRow('people', { column_name: 'email', tag_name: 'class', tag_value: 'contact' }),
    ],
  };

  test('a value is known from the catalog or an inventory, and a library check verifies only what the user added', () =>
    account(dataset, async ({ run }) => {
      const { results, by } = await run(
        formatChecks({
          action: createWeeklyCheck('audit_events', 'where: { action: deletTable }'),
          documented: createWeeklyCheck('audit_events', 'where: { action: { like: delete% } }'),
          'inventory-tag': createWeeklyCheck('job_failures', 'where: { tag.team: ml }'),
          'unknown-tag': createWeeklyCheck('job_failures', 'where: { tag.team: mll }'),
          'inventory-job': createWeeklyCheck('job_failure_rate', 'where: { job: [nightly, dormant] }', '5%'),
          'unknown-job': createWeeklyCheck('job_failure_rate', 'where: { job: [nightly, dormnat] }', '5%'),
          defaults: 'use: access/sensitive-grants',
          parameter: 'use: access/sensitive-grants, with: { tags: [gdpr, Contact] }',
          'unknown-parameter': 'use: access/sensitive-grants, with: { tags: [gpdr] }',
          idle: 'use: jobs/failure-rate, where: { tag.team: ml }',
          'idle-unknown': 'use: jobs/failure-rate, where: { tag.team: mll }',
        }),
      );
      expect(verdicts(results)).toEqual({
        action: `${UNKNOWN} null`,
        documented: 'pass 0',
        'inventory-tag': 'pass 0',
        'unknown-tag': `${UNKNOWN} null`,
        'inventory-job': 'pass 0',
        'unknown-job': 'inconclusive/unknown_object 0',
        defaults: 'pass null',
        parameter: 'pass null',
        'unknown-parameter': `${UNKNOWN} null`,
        idle: `${UNKNOWN} null`,
        'idle-unknown': `${UNKNOWN} null`,
      });
      expect(by.action.message).toContain('deleteTable');
      expect(by['unknown-job'].message).toContain('Nearest values of job: dormant');
      expect(by['unknown-parameter'].message).toContain('gdpr');
      expect([by.idle.blocking, by['idle-unknown'].blocking]).toEqual([false, true]);
    }));

  test('verification adds no statement to 200 budgets on one value, and one to 200 budgets on lists', () =>
    account(spend, async ({ run }) => {
      const countStatements = async (filter) => {
        const budgets = Array.from({ length: 200 }, (_, index) => [
          `budget-${index}`,
          `metric: cost, where: { tag.team: ${filter} }, window: ${7 + (index % 20)}d, expect: { at_most: 1000 }`,
        ]);
        const { code, results } = await run(formatChecks(Object.fromEntries(budgets)));
        expect(code).toBe(0);
        return results.statements;
      };
      expect([await countStatements('base'), await countStatements('[base, finance]')]).toEqual([2, 3]);
    }));
}
