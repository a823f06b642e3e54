import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { AS_OF } from '../support/account.js';
import { folderWith } from '../support/cli.js';

const SEED = 20270108;
const CASE_COUNT = 120;

/** Metrics, each with values that the demo dataset has in the last 30 days. */
const SUBJECTS = [
  ['cost', { 'tag.team': ['ml', 'web'], product: ['JOBS', 'SQL'], workspace_id: ['1001', '1002'] }],
  ['dbus', { 'tag.domain': ['finance'], 'tag.team': ['ml', 'web'], cloud: ['AWS'] }],
  ['job_run_cost_avg', { job_name: ['nightly-etl'], job_id: ['103'] }],
  ['job_duration_p95', { job: ['nightly-etl', '103'], result: ['SUCCEEDED', 'FAILED'], 'tag.team': ['ml'] }],
  ['job_failures', { result: ['FAILED'], run_type: ['JOB_RUN'] }],
  ['audit_events', { action: ['getTable', 'updatePermissions'], service: ['unityCatalog'] }],
  ['query_time', { statement_type: ['SELECT'], status: ['FINISHED', 'FAILED'] }],
  ['table_count', { table_type: ['MANAGED', 'VIEW'], format: ['DELTA'] }],
];

// No value of the dataset or the catalog contains `qz`, so the result is unknown.
const misspell = (text, index) => `${text.slice(0, index % text.length)}qz${text.slice(index % text.length)}`;

const caseArbitrary = fc.constantFrom(...SUBJECTS).chain(([metric, values]) =>
  fc.constantFrom(...Object.keys(values)).chain((dimension) =>
    fc.record({
      metric: fc.constant(metric),
      dimension: fc.constant(dimension),
      members: fc.shuffledSubarray(values[dimension], { minLength: 1 }),
      isKeyMisspelt: dimension.startsWith('tag.') ? fc.boolean() : fc.constant(false),
      isGrouped: fc.boolean(),
      index: fc.nat(30),
    }),
  ),
);

function createChecks({ metric, dimension, members, isKeyMisspelt, isGrouped, index }, caseIndex) {
  const [first, ...others] = members;
  const misspeltFilter = isKeyMisspelt
    ? { [`tag.${misspell(dimension.slice('tag.'.length), index)}`]: members }
    : { [dimension]: [misspell(first, index), ...others] };
  const window = metric === 'table_count' ? undefined : '30d';
  const shared = { metric, window, by: isGrouped ? [dimension] : undefined };
  const isDuration = /duration|time/.test(metric);
  return [
    { ...shared, id: `correct-${caseIndex}`, where: { [dimension]: members }, expect: { at_most: 0 } },
    { ...shared, id: `misspelt-${caseIndex}`, where: misspeltFilter, expect: { at_most: 0 } },
    // The other members cannot breach this limit, so only verification can prevent a pass.
    { ...shared, id: `loose-${caseIndex}`, where: misspeltFilter, expect: { at_most: isDuration ? '99999d' : 1e9 } },
  ];
}

test('misspelling a filter value or a tag key never turns a failure into a pass', async () => {
  const cases = await fc.sample(caseArbitrary, { seed: SEED, numRuns: CASE_COUNT });
  const project = folderWith({
    'lakegate.yml': JSON.stringify({ targets: { demo: { type: 'demo' } } }),
    'checks/all.yml': JSON.stringify({ checks: cases.flatMap(createChecks) }),
  });
  const { checks } = await run({ project, asOf: AS_OF });
  const [correct, misspelt] = [true, false].map((isCorrect) =>
    checks.filter(({ id }) => id.startsWith('correct') === isCorrect),
  );
  expect(correct.filter(({ status }) => status === 'fail').length).toBeGreaterThan(CASE_COUNT * 0.8);
  expect(misspelt).toHaveLength(2 * CASE_COUNT);
  const isSafe = ({ status, blocking }) => blocking && (status === 'fail' || status === 'inconclusive');
  expect(misspelt.filter((check) => !isSafe(check)).map(({ id, where }) => `${id}: ${where}`)).toEqual([]);
});
