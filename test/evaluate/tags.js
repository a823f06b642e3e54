import { expect, test } from 'vitest';
import { billing, groupVerdicts, usage, verdicts } from '../support/account.js';
import { createWeeklyCheck, formatChecks } from './known-values.js';

const createTaggedUsage = (quantity, custom_tags) => usage('2027-03-10T10:00:00Z', quantity, null, { custom_tags });
const createBudget = (keys, limit = 100) => createWeeklyCheck('cost', keys, limit);

export function defineTagTests(account) {
  // In the window: ml 10 + 20 + 40 + 80 + 160 + 320 = 630, web 113, base 7, and 250 without a team. 1,000 in all.
  const spend = billing(
    createTaggedUsage(10, { team: 'ml' }),
    createTaggedUsage(20, { Team: 'ml' }),
    createTaggedUsage(40, { team: 'ML' }),
    createTaggedUsage(80, { team: ' ml ' }),
    createTaggedUsage(160, { ' TEAM ': 'Ml', env: 'prod' }),
    createTaggedUsage(320, { team: ' ', Team: 'ml' }),
    createTaggedUsage(113, { team: 'Web', Team: 'ml' }),
    createTaggedUsage(200, { team: '  ' }),
    createTaggedUsage(50, null),
  );

  test('tags match in any letter case and with surrounding spaces', () =>
    account(spend, async ({ run }) => {
      const { results, by, stdout } = await run(
        formatChecks({
          equals: createBudget('where: { tag.team: ml }'),
          typed: createBudget('where: { tag.ENV: " Prod" }'),
          like: createBudget('where: { tag.team: { like: M% } }'),
          not: createBudget('where: { tag.team: { not: ML } }'),
          missing: createBudget('where: { tag.team: null }'),
          parameter: createWeeklyCheck('untagged_cost_share', 'with: { tags: [TEAM] }', '10%'),
          grouped: createBudget(
            `by: [tag.team], groups: [{ match: { tag.team: WEB }, expect: { at_most: 200 } }],
            waivers: [{ match: { tag.team: "ML " }, until: 2099-01-01, reason: Migration }]`,
          ),
        }),
      );
      expect(verdicts(results)).toEqual({
        equals: 'fail 630',
        typed: 'fail 160',
        like: 'fail 630',
        not: 'fail 370',
        missing: 'fail 250',
        parameter: 'fail 25',
        grouped: 'fail null',
      });
      expect(groupVerdicts(by.grouped)).toEqual({
        null: 'fail 250',
        ml: 'waived 630',
        web: 'pass 113',
        base: 'pass 7',
      });
      expect(by.equals.evidence.untagged).toEqual([{ dimension: 'tag.team', value: '250', share: '25' }]);
      expect(by.typed.evidence.untagged).toEqual([{ dimension: 'tag.ENV', value: '840', share: '84' }]);
      expect(stdout.replace(/\s+/g, ' ')).toMatch(/25(\.0)?% of spend \(250\.00 USD\) has no tag\.team/);
    }));

  test('the tag parameters of job and table checks match in any letter case', () => {
    const createTable = (table_name) => ({ table_catalog: 'prod', table_schema: 'hr', table_name });
    const createJob = (job_id, tags) => ({ workspace_id: '1', job_id, tags, change_time: '2026-06-01T00:00:00Z' });
    const dataset = {
      'lakeflow.jobs': [createJob('1', { 'Team ': 'ml' }), createJob('2', { team: ' ' })],
      'information_schema.tables': [createTable('people'), createTable('roles')],
      'information_schema.table_tags': [
        { catalog_name: 'prod', schema_name: 'hr', table_name: 'people', tag_name: ' Domain', tag_value: '' },
      ],
    };
    return account(dataset, async ({ run }) => {
      const { results } = await run(
        formatChecks({
          jobs: 'metric: untagged_jobs, with: { tags: [team] }, expect: { at_most: 1 }',
          tables: 'metric: untagged_table_share, with: { tags: [DOMAIN] }, expect: { at_most: 50% }',
        }),
      );
      expect(verdicts(results)).toEqual({ jobs: 'pass 1', tables: 'pass 50' });
    });
  });
}
