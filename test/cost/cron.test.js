import { expect, test } from 'vitest';
import { parseCron } from '../../src/cost/estimate/cron.ts';

const AS_OF = Date.parse('2027-01-01');

test.each([
  ['0 0 2 * * ?', 1, 30],
  ['0 0/15 * * * ?', 96, 30],
  ['*/20 5 8-17 * * ? *', 30, 30],
  ['0 0 22-2 * * ?', 5, 30],
  ['0 0 1/5 * * ?', 5, 30],
  ['0 0 2 ? * mon-fri', 1, (5 * 30) / 7],
  ['0 0 2 ? * 6-2', 1, (4 * 30) / 7],
  ['0 0 2 ? * L', 1, 30 / 7],
  ['0 0 2 L * ?', 1, (12 * 30) / 365],
  ['0 0 2 L-2 * ?', 1, (12 * 30) / 365],
  ['0 0 2 15W * ?', 1, (12 * 30) / 365],
  ['0 0 2 31 * ?', 1, (7 * 30) / 365],
  ['0 0 2 ? * FRIL', 1, (12 * 30) / 365],
  // In 2027, March, May, August and November have five Mondays.
  ['0 0 2 ? * 2#5', 1, (4 * 30) / 365],
  ['0 0 2 * NOV-FEB ?', 1, (120 * 30) / 365],
  ['0 0 2 * * ? 2020', 1, 0],
])('%s fires %d times a day on %d days a month', (expression, timeCount, dayCount) => {
  const { times, daysPerMonth } = parseCron(expression, AS_OF);
  expect(times).toHaveLength(timeCount);
  expect(daysPerMonth).toBeCloseTo(dayCount, 9);
});

test.each(['0 2 * * *', '0 0 2 * * *', '0 0 2 ? * ?', '0 0 24 * * ?', '0 0 2 ? * 0', '0 0 2, * * ?', '@daily'])(
  '%s is not valid',
  (expression) => expect(parseCron(expression, AS_OF)).toBeUndefined(),
);
