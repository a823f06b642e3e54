import { expect, test } from 'vitest';
import { accountsOn, billing, eachDay, onFiles, usage } from '../support/account.js';

const ENDPOINT = { usage_metadata: { endpoint_name: 'dev_analyst_1_ranker' } };
const tables = billing(eachDay('2027-01-01', '2027-03-14').map((time) => usage(time, 5, 'ml', ENDPOINT)));

test('a name is masked in the id of an object, and its finding stands under --previous', () =>
  accountsOn(onFiles)(tables, async ({ run, command }) => {
    const checks = '  - { id: workloads, metric: cost, by: [workload], window: 7d, expect: { at_most: 20 } }\n';
    const env = { CI: 'true', LAKEGATE_HASH_KEY: 'test-key' };
    const first = await run(checks, { env });
    expect(first.by.workloads.groups[0].ids.workload).toMatch(/^1\/endpoint dev_user-\w{10}_ranker$/);
    const files = { 'previous.json': first.read('out.json') };
    const second = await run(checks, { env, files, args: ['--previous', 'previous.json'] });
    expect([second.code, second.by.workloads.change]).toEqual([0, 'standing']);
    const { stdout } = await command(['suggest', '--by', 'workload'], { checks, env });
    expect(stdout).toContain('_ranker');
    expect(stdout + first.read('out.json') + second.read('out.json')).not.toContain('analyst');
  }));

test('plan masks the filter values in its SQL in CI', () =>
  accountsOn(onFiles)(tables, async ({ command }) => {
    const checks =
      '  - { id: a, metric: cost, where: { tag.owner: analyst, tag.creator: platform }, window: 7d, expect: { at_most: 9 } }\n';
    const options = { checks, env: { CI: 'true' }, config: { non_personal_tags: ['creator'] } };
    const { stdout } = await command(['plan', '--sql'], options);
    expect(stdout).toContain("'platform'");
    expect(stdout).not.toContain('analyst');
    expect((await command(['plan', '--sql', '--show-identities'], options)).stdout).toContain("'analyst'");
  }));
