import { expect, test } from 'vitest';
import { findRunCostStep } from '../../src/cost/run-cost-step.ts';
import { Exact } from '../../src/model/decimal.ts';

function describeStep(costs, runCount = 1) {
  const step = findRunCostStep(costs.map((cost, day) => ({ day, meanCost: Exact(cost), runCount })));
  return step && `${step.before} to ${step.after} on day ${step.day}`;
}

const week = [10, 10, 30, 30, 30, 30, 30];

test.each([
  ['a rise', [20, 21, 19, 20, 41, 39, 40], '20 to 40 on day 4'],
  ['a fall', [40, 40, 40, 10, 10, 10, 10], '40 to 10 on day 3'],
  ['the later of two steps', [10, 10, 10, 20, 20, 20, 20, 20, 20, 20, 40, 40, 40], '20 to 40 on day 10'],
  ['noise', [20, 22, 18, 20, 23, 22, 24], undefined],
  ['one expensive run', [20, 20, 20, 20, 100, 20, 20], undefined],
  ['two days at a new level', [20, 20, 20, 20, 40, 40], undefined],
  ['a weekly cycle', [...week, ...week, ...week, ...week], undefined],
])('%s', (_, costs, expected) => expect(describeStep(costs)).toBe(expected));

test('a first day with runs at both levels is excluded from the new level', () => {
  expect(describeStep([20, 20, 20, 35, 40, 40], 24)).toBe('20 to 40 on day 3');
});
