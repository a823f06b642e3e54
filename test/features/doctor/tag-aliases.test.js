import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { groupSpellings } from '../../../src/cost/tag-spellings.ts';
import { accountsOn, billing, groupVerdicts, onFiles, usage } from '../../support/account.js';

test.each([
  [['data-eng', 'data_eng', 'dataeng', 'data eng'], { 'data-eng': ['data_eng', 'dataeng', 'data eng'] }],
  [['platform', 'platfrom', 'platforms', 'team-platform'], { platform: ['platfrom', 'platforms', 'team-platform'] }],
  [['growth-eng', 'growth', 'marketing-growth'], { growth: ['growth-eng', 'marketing-growth'] }],
  [['team-1', 'team-2', 'team-a', 'team-b', 'cc-100234', 'cc-100235', '1.12', '11.2'], {}],
  [['prod', 'non-prod', 'pre-prod', 'prod-2', 'web', 'wed', 'c', 'c++'], {}],
  [['sales', 'finance', 'sales-finance'], {}],
])('groupSpellings(%j)', (values, expected) => {
  expect(Object.fromEntries(groupSpellings(values))).toEqual(expected);
});

test('doctor prints an aliases block that merges the spellings when it is pasted', () => {
  const createUsage = (quantity, custom_tags) => usage('2027-03-10T10:00:00Z', quantity, null, { custom_tags });
  const tables = billing(
    createUsage(400, { team: 'Data Eng', cost_center: '1', owner: 'analyst-one', ClusterName: 'job-a' }),
    createUsage(20, { Team: 'data_eng', CostCenter: '1', owner: 'analyst_one', ClusterName: 'job_a' }),
  );
  const checks = '  - { id: teams, metric: cost, by: [tag.team], window: 7d, expect: { at_most: 1000 } }\n';
  return accountsOn(onFiles)(tables, async ({ command, run }) => {
    const { stdout, code } = await command(['doctor'], { checks });
    const [block] = /^tags:\n(?: .*\n)+/m.exec(stdout);
    expect(code).toBe(0);
    expect(block).toContain('"data eng": # 400.00 USD\n        - data_eng # 20.00 USD');
    const config = parse(block);
    expect(config.tags).toEqual({
      team: { aliases: { 'data eng': ['data_eng'] } },
      cost_center: { keys: ['cost_center', 'costcenter'] },
    });
    expect(groupVerdicts((await run(checks, { config })).by.teams)).toEqual({ base: 'pass 7', 'data eng': 'pass 420' });
    expect((await command(['doctor'], { checks, config })).stdout).not.toMatch(/^tags:/m);
  });
});
