import { expect, test } from 'vitest';
import { AS_OF_TIMES, findingsOnDemo } from '../support/library.js';

test.each(AS_OF_TIMES)('storage/* finds exactly the planted problems as of %s', async (asOf) => {
  expect(await findingsOnDemo('storage', asOf)).toEqual({
    checks: 3,
    findings: {
      'storage/duplicate-maintenance': ['warn', 'prod.sales.orders'],
      'storage/failed-optimizations': ['fail', 'prod.finance.payroll'],
    },
  });
});
