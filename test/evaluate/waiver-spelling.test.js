import { expect, test } from 'vitest';
import { accountsOn, billing, onFiles, usage } from '../support/account.js';

const tables = billing(usage('2027-03-12T08:00:00Z', 50, null, { custom_tags: { Owner: 'Analyst One' } }));

test('a waiver in another letter case has the pseudonym of its group, in its reason too', () =>
  accountsOn(onFiles)(tables, async ({ run }) => {
    const waiver = '{ match: { tag.Owner: ANALYST ONE }, reason: Analyst One migrates, until: 2099-01-01 }';
    const { by } = await run(
      `  - { id: owners, metric: cost, by: [tag.owner], window: 7d, expect: { at_most: 20 }, waivers: [${waiver}] }\n`,
      { env: { LAKEGATE_HASH_KEY: 'test-key' } },
    );
    const [{ key, status }] = by.owners.groups;
    expect([status, key['tag.owner']]).toEqual(['waived', expect.stringMatching(/^user-\w{10}$/)]);
    expect(by.owners.waivers).toMatchObject([{ match: key, reason: `${key['tag.owner']} migrates` }]);
  }));
