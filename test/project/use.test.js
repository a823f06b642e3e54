import { expect, test, vi } from 'vitest';
import { load, places } from './support.js';

vi.mock('../../src/generated/library.ts', () => {
  const check = { metric: 'cost', window: '7d', expect: { at_most: '1' }, warn_if: { above: '0' } };
  const library = [
    { ...check, id: 'cost/budget', needs: ['expect', 'where.tag.team'] },
    { ...check, id: 'cost/spike', where: { sku: 'A', cloud: 'AWS' }, with: { a: '1', b: '2' }, labels: ['x'] },
    { ...check, id: 'jobs/rate' },
    { ...check, id: 'jobs/slow' },
  ];
  return { libraryChecks: () => library };
});

const using = (...entries) =>
  load({ 'checks/a.yml': `checks:\n${entries.map((entry) => `  - { ${entry} }\n`).join('')}` });
const owners = (...entries) => using(...entries).project.checks.map(({ id, owner }) => `${id} ${owner}`);

test('where and with merge by key, and other keys replace', () => {
  const [check] = using(
    'use: cost/spike, where: { sku: B }, with: { b: 3 }, labels: [y], expect: { below: 2 }, warn_if: {}',
  ).project.checks;
  expect(check.where.map(({ dimension, tests }) => [dimension, tests[0].values])).toEqual([
    ['sku', ['B']],
    ['cloud', ['AWS']],
  ]);
  expect([check.subject.with, check.labels, check.expect, check.warnIf, check.window]).toEqual([
    { a: '1', b: '3' },
    ['y'],
    { below: '2' },
    undefined,
    '7d',
  ]);
});

test('a glob leaves out what needs a setting, and what is excluded', () => {
  expect(owners('use: "*", owner: a')).toEqual(['cost/spike a', 'jobs/rate a', 'jobs/slow a']);
  expect(owners('use: "*", owner: a, exclude: [cost/*, jobs/slow]')).toEqual(['jobs/rate a']);
});

test('the more narrowly named check wins, wherever it is written; under another id it is one more', () => {
  expect(
    owners(
      'use: jobs/slow, owner: named',
      'use: "*", owner: all',
      'use: jobs/*, owner: jobs',
      'use: jobs/rate, id: strict, owner: b',
    ),
  ).toEqual(['jobs/slow named', 'cost/spike all', 'jobs/rate jobs', 'strict b']);
});

test('a check that needs settings asks for each', () => {
  expect(using('use: cost/budget').diagnostics.map(({ hint }) => hint)).toEqual([
    'Add expect: { at_most: LIMIT }.',
    'Add where: { tag.team: VALUE }.',
  ]);
  expect(places(using('use: cost/budget, expect: { at_most: 5 }, where: { tag.team: ml }'))).toEqual([]);
});

test.each([
  [['use: jobs/rat'], 'unknown_library_check 2:12', 'jobs/rate'],
  [['use: slow'], 'unknown_library_check 2:12', 'jobs/slow'],
  [['use: job/*'], 'unknown_library_check 2:12', 'jobs/*'],
  [['use: jobs/*, exclude: jobs/slo'], 'unknown_library_check 2:29', 'jobs/slow'],
  [['use: cost/b*'], 'unknown_library_check 2:12', 'must be named'],
  [['use: jobs/*, id: a'], 'conflicting_keys 2:20', ''],
  [['use: jobs/rate, metric: dbus'], 'conflicting_keys 2:23', ''],
  [['use: jobs/*, windw: 1d'], 'unknown_key 2:20', 'window'],
  [['use: jobs/rate', 'use: jobs/rate'], 'duplicate_id 3:12', 'another id'],
])('%j gets one message', (entries, place, hint) => {
  const loaded = using(...entries);
  expect(places(loaded)).toEqual([place]);
  expect(loaded.diagnostics[0].hint ?? '').toContain(hint);
});
