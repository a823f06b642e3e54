import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, lakegate, repository } from '../../support/cli.js';

const PROJECT = {
  'lakegate.yml': 'targets: { prod: { type: databricks, vars: { budget: 0.3 } } }',
  'checks/a.yml': `checks:
  - { id: budget, metric: cost, window: 7d, expect: { at_most: $budget }, labels: [money] }
  - { id: tagged, metric: untagged_cost_share, window: 7d, expect: { at_most: 50% } }`,
};

/** Usage of 0.1 tagged ml and 0.2 untagged, at a price of 1. */
const testsFile = (...tests) => `x-sku: &sku { cloud: AWS, sku_name: S, usage_unit: DBU }
x-use: &use { <<: *sku, usage_start_time: 2027-03-12 10:00, usage_end_time: 2027-03-12 11:00 }
x-given: &given
  billing.list_prices: [{ <<: *sku, currency_code: USD, price_start_time: 2026-01-01, pricing: { effective_list: { default: 1 } } }]
  system.billing.usage: [{ <<: *use, usage_quantity: 0.1, custom_tags: { team: ml } }, { <<: *use, usage_quantity: 0.2 }]
tests:
${tests.map((keys, index) => `  - { name: case ${index}, given: *given, ${keys} }`).join('\n')}
`;

async function run(tests, args = []) {
  const cwd = folderWith({ ...PROJECT, 'tests/a.test.yml': testsFile(...tests) });
  return { cwd, ...(await lakegate(['test', ...args], { cwd })) };
}

test('passes on exact figures, stated evidence and its own clock, with no credentials', async () => {
  const waived = 'set: { expect: { at_most: 0 }, waivers: [{ until: 2027-03-15, reason: r }] }';
  const result = await run([
    'check: budget, expect: { status: pass, reason: null, value: 0.30 }',
    'check: budget, vars: { budget: 0.29 }, expect: { status: fail }',
    'check: tagged, expect: { status: fail, value: 66.67% }',
    'check: budget, set: { by: [tag.team] }, expect: { group_count: 2, groups: [{ match: { tag.team: null }, value: 0.2 }] }',
    'check: { metric: dbus, window: 7d, expect: { above: 1 } }, expect: { status: fail, value: 0.3 }',
    'check: cost/budget, set: { expect: { at_most: 1 } }, expect: { status: pass }',
    `check: budget, ${waived}, expect: { status: waived }`,
    `check: budget, ${waived}, as_of: 2027-03-16, expect: { status: fail }`,
    'check: budget, evidence: { billing.usage: unavailable }, expect: { reason: schema_unavailable, message: GRANT }',
    'check: budget, evidence: { billing.usage: { earliest: 2027-03-12 } }, expect: { reason: history_too_short }',
    'check: budget, evidence: { billing.usage: { latest: 2027-03-12 11:00 } }, expect: { reason: data_not_arrived }',
  ]);
  expect(result).toMatchObject({ code: 0, stdout: '11 tests of 4 checks: all passed.\n', stderr: '' });
});

test('a miss shows expected beside actual, exits 1 and is a JUnit failure', async () => {
  const { code, stdout, cwd } = await run(
    [
      'check: budget, expect: { status: fail, value: 0 }',
      'check: tagged, expect: { value: 66.66 }',
      'check: budget, set: { by: [tag.team] }, expect: { groups: [{ match: { tag.team: web } }] }',
      'check: budget, set: { by: [tag.team] }, expect: { groups: [] }',
      'check: budget, expect: { status: pass }',
    ],
    ['--junit', 'out/tests.xml'],
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/budget: case 0\n +tests\/a\.test\.yml:7\n.*\n.*\n +status +fail +pass\n +value +0 +0\.3\n/);
  expect(stdout).toMatch(/value +66\.66 +66\.666666666667\n/);
  expect(stdout).toMatch(/tag\.team = web +one evaluated group +none\n(.*\n)? +tag\.team = ml: pass, 0\.1/);
  expect(stdout).toMatch(/groups +0 +2\n/);
  expect(stdout).toContain('5 tests of 2 checks: 4 failed, 1 passed.');
  const junit = readFileSync(join(cwd, 'out/tests.xml'), 'utf8');
  expect(junit).toContain('tests="5" failures="4"');
  expect(junit).toContain('message="status: expected fail, got pass; value: expected 0, got 0.3"');
});

test('rows that cannot be loaded are a miss, whatever the test looks at', async () => {
  const file =
    'tests: [{ name: a, check: budget, given: { billing.usage: [{ usage_start_time: soon }] }, expect: { reason: null } }]';
  const { code, stdout } = await lakegate(['test'], { cwd: folderWith({ ...PROJECT, 'checks/a.test.yml': file }) });
  expect([code, stdout]).toEqual([1, expect.stringContaining('usage_start_time holds')]);
});

test('--select picks tests by their check, and picking none is an error', async () => {
  const tests = ['check: budget, expect: { status: pass }', 'check: tagged, expect: { status: pass }'];
  expect(await run(tests, ['--select', 'label:money'])).toMatchObject({
    code: 0,
    stdout: '1 test of 1 check: all passed.\n',
  });
  expect(await run(tests, ['--select', 'other'])).toMatchObject({ code: 2 });
  expect(await lakegate(['test'], { cwd: folderWith(PROJECT) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no_tests'),
  });
});

test('every mistake in the tests is reported at once, with what was meant', async () => {
  const file = `tests:
  - { name: a, check: budgte, expect: { status: pass } }
  - { name: b, check: budget, given: { billing.usag: [] }, expect: { status: passed } }
  - { name: c, check: budget, given: { billing.usage: [{ sku_nam: a, usage_metadata: { jobid: 1 } }] }, expect: { value: 1 } }
  - { name: d, check: budget, set: { metric: cots }, expect: { value: 1 } }`;
  const { code, stderr } = await lakegate(['test'], { cwd: folderWith({ ...PROJECT, 'tests/a.test.yml': file }) });
  const meant = Array.from(stderr.matchAll(/Did you mean `?([\w.]+)/g), ([, name]) => name);
  expect([code, meant]).toEqual([2, ['budget', 'billing.usage', 'pass', 'sku_name', 'job_id', 'cost']]);
});

test('the examples in the docs on testing and extending work', async () => {
  const blocks = (page) =>
    Array.from(
      readFileSync(join(repository, 'docs', page), 'utf8').matchAll(/```yaml\n(.*?)```/gs),
      ([, text]) => text,
    );
  const named = [...blocks('configuration.md'), ...blocks('extending.md')].flatMap((text) => {
    const path = /^# (\S+\.yml)\n/.exec(text)?.[1];
    return path ? [[path, text]] : [];
  });
  expect(named).toHaveLength(4);
  const cwd = folderWith({
    ...Object.fromEntries(named),
    'checks/budget.yml': readFileSync(join(repository, 'templates/init/checks/budget.yml')),
    'tests/a.test.yml': blocks('testing.md')[0],
  });
  expect(await lakegate(['test'], { cwd })).toMatchObject({ code: 0, stderr: '' });
});
