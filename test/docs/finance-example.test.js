import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { repository } from '../support/cli.js';

test('the finance example passes on the demo, with the limits of its spreadsheet', async () => {
  const { checks } = await run({ project: join(repository, 'examples/finance'), asOf: '2027-03-15T12:00:00Z' });
  expect(checks.map(({ status, unit }) => `${status} ${unit}`)).toEqual(Array(4).fill('pass EUR'));
  const getMarketingLimit = (id) =>
    checks.find((check) => check.id === id).groups.find(({ owner }) => owner === 'growth').expect.at_most;
  // Six months of 1,100, and six of 1,200.
  expect(['domain-budgets', 'domain-year-forecast'].map(getMarketingLimit)).toEqual(['1100', '13800']);
});
