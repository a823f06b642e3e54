import { expect, test } from 'vitest';
import { planOf } from '../support/planning.js';

const check = (keys) => `  - { id: a, ${keys} }`;
const cost = (keys) => check(`metric: cost, expect: { at_most: 1 }, ${keys}`);

test.each([
  ['24h', '2027-05-16T08:30:00Z', '2027-05-17T08:30:00Z'],
  ['4w', '2027-04-19T08:30:00Z', '2027-05-17T08:30:00Z'],
  ['30 Days', '2027-04-17T08:30:00Z', '2027-05-17T08:30:00Z'],
  ['yesterday', '2027-05-16T00:00:00Z', '2027-05-17T00:00:00Z'],
  ['month_to_date', '2027-05-01T00:00:00Z', '2027-05-17T08:30:00Z'],
  ['last_month', '2027-04-01T00:00:00Z', '2027-05-01T00:00:00Z'],
  ['quarter_to_date', '2027-04-01T00:00:00Z', '2027-05-17T08:30:00Z'],
  ['last_quarter', '2027-01-01T00:00:00Z', '2027-04-01T00:00:00Z'],
  ['{ from: 2027-03-01, to: "2027-03-02T01:00:00+01:00" }', '2027-03-01T00:00:00Z', '2027-03-02T00:00:00Z'],
  ['{ from: 2027-05-01, to: 2027-06-01 }', '2027-05-01T00:00:00Z', '2027-05-17T08:30:00Z'],
])('the window %s', async (window, from, to) => {
  expect((await planOf(cost(`window: ${window}`), { asOf: '2027-05-17 10:30+02:00' })).checks[0].window).toMatchObject({
    from,
    to,
  });
});

test.each([
  [check('metric: cots, window: 7d, expect: { at_most: 1 }'), 'unknown_metric', 'Did you mean cost?'],
  [cost('window: 7d, by: [tags.team]'), 'unknown_dimension', 'Did you mean tag.team?'],
  [cost('window: 7d, where: { constructor: x }'), 'unknown_dimension', 'has no dimension constructor'],
  [cost('window: 7d, where: { weekday: Saturday }'), 'bad_value', 'Sat'],
  [cost('window: 7d, where: { hour: night }'), 'bad_value', 'plain number'],
  [cost('window: 7d, where: { sku: { above: 5 } }'), 'bad_filter', 'not a number'],
  [cost('window: 7d, with: { tags: [a] }'), 'unknown_parameter', 'takes none'],
  [cost('labels: [a]'), 'missing_window', 'window: 30d'],
  [cost('window: 3m'), 'bad_window', 'month_to_date'],
  [cost('window: { from: 2027-02-30, to: 2027-03-05 }'), 'bad_date', 'year first'],
  [cost('window: { from: 2027-01-05, to: 2027-01-05 }'), 'bad_window', 'outside the window'],
  [cost('window: 7d, ignore_below: 5'), 'needs_compare', 'min_rows'],
  [cost('window: 7d, requires: [access]'), 'requires_incomplete', 'requires: [access, billing]'],
  [cost('window: 7d, requires: [billing, lakefow]'), 'unknown_schema', 'Did you mean lakeflow?'],
  [cost('window: 7d, by: [sku], groups: [{ match: { product: x } }]'), 'unknown_dimension', 'not under'],
  [check('metric: cost, window: 7d, expect: { at_most: 5% }'), 'bad_limit', 'amount in USD'],
  [check('metric: cost, window: 7d, expect: { between: [5, 1] }'), 'bad_limit', 'no value can meet'],
  [check('metric: job_failure_rate, window: 7d, expect: { at_most: 0.1 }'), 'missing_unit', '10%'],
  [check('metric: job_duration_p95, window: 7d, expect: { at_most: 90 }'), 'missing_unit', '2h'],
  [check('metric: cost, window: 8d, compare: usual, expect: { at_most: 5% }'), 'overlapping_periods', 'up to 7d'],
  [check('metric: cost, window: 7d, by: [day], compare: usual, expect: { at_most: 5% }'), 'bad_grouping', 'by day'],
  [check('metric: cost_forecast, window: 30d, expect: { at_most: 1 }'), 'bad_window', 'month_to_date'],
  [check('metric: cluster_count, window: 7d, expect: { at_most: 1 }'), 'current_state', 'takes no window'],
  [check('metric: job_hours_since_success, window: 24h, expect: { at_most: 25h }'), 'limit_past_window', 'Lengthen'],
])('%s is %s', async (text, code, words) => {
  expect(await planOf(text)).toEqual({ codes: [code], message: expect.stringContaining(words) });
});

test("the loader's and the planner's mistakes are reported together, in the order of the file", async () => {
  const { codes } = await planOf(
    `${cost('window: 999d')}\n  - { id: b, metric: cost, windwo: 7d, expect: { at_most: 1 } }\n  - { id: c, metric: cots, expect: { at_most: 1 } }`,
  );
  expect(codes).toEqual(['past_retention', 'unknown_key', 'unknown_metric']);
});

const several = ['id: cost/a, labels: [budget], owner: fin', 'id: cost/b, owner: ops', 'id: c, labels: [budget]']
  .map((keys) => `  - { ${keys}, metric: cost, window: 7d, expect: { at_most: 1 } }`)
  .join('\n');

test.each([
  [{ select: ['cost/*'] }, ['cost/a', 'cost/b']],
  [{ select: ['*'], exclude: ['owner:fin'] }, ['cost/b', 'c']],
  [{ select: ['label:budget', 'cost/b'], exclude: ['c'] }, ['cost/a', 'cost/b']],
])('%j selects %j', async (selection, ids) => {
  expect((await planOf(several, selection)).checks.map(({ id }) => id)).toEqual(ids);
});

test("a group's owner selects its check, and does not exclude it", async () => {
  const checks = `${several}\n${cost('window: 7d, by: [tag.team], groups: [{ match: { tag.team: ml }, owner: fin }]')}`;
  const getIds = async (selection) => (await planOf(checks, selection)).checks.map(({ id }) => id);
  expect(await getIds({ select: ['owner:fin'] })).toEqual(['cost/a', 'a']);
  expect(await getIds({ exclude: ['owner:fin'] })).toEqual(['cost/b', 'c', 'a']);
});

test.each([{ select: ['c', 'label:bugdet'] }, { exclude: ['d'] }, { exclude: ['*'] }])(
  '%j is an error',
  async (selection) => {
    expect((await planOf(several, selection)).codes).toEqual(['nothing_selected']);
  },
);

test('200 budgets are two statements', async () => {
  const budgets = Array.from(
    { length: 200 },
    (_, n) =>
      `  - { id: b${n}, metric: cost, where: { tag.team: t${n >> 1} }, window: ${n % 2 ? 7 : 30}d, expect: { at_most: 1 } }`,
  );
  expect((await planOf(budgets.join('\n'))).statements.map(({ purpose }) => purpose)).toEqual(['probes', 'usage']);
});
