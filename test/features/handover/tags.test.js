import { expect, test } from 'vitest';
import { accountsOn, billing, onFiles, usage } from '../../support/account.js';

const checks = '  - { id: total, metric: cost, window: 7d, expect: { at_most: 1000 } }\n';
const tables = billing(
  usage('2027-03-10T08:00:00Z', 10, 'web'),
  usage('2027-03-10T09:00:00Z', 20, null, { custom_tags: { Team: 'Web ' } }),
  usage('2027-03-10T10:00:00Z', 30, null, { custom_tags: { ' TEAM': 'WEB' } }),
  usage('2027-03-10T11:00:00Z', 10, ' '),
);

test('the pack merges the spellings of a tag, and warns of a key that no usage has', () =>
  accountsOn(onFiles)(tables, async ({ command }) => {
    const merged = await command(['handover', '--out', 'pack', '--tags', 'Team'], { checks });
    expect([merged.code, merged.stderr]).toEqual([0, '']);
    // The 30 settled days also have 30 USD for the team `base`.
    expect(merged.read('pack/cost.md')).toMatch(/\| web \| 60\.00 USD \| 60(\.0+)?% \|/);
    expect(merged.read('pack/cost.md')).toMatch(/10(\.0+)?% of spend, 10\.00 USD, lacks the Team tag/);
    expect(merged.read('pack/README.md')).not.toContain('misspelt');

    const misspelt = await command(['handover', '--out', 'pack', '--tags', 'team,teem'], { checks });
    expect(misspelt.code).toBe(0);
    for (const text of [misspelt.stderr, misspelt.read('pack/cost.md'), misspelt.read('pack/README.md')])
      expect(text).toMatch(/tag\.teem, so it may be misspelt\..*team/);
  }));
