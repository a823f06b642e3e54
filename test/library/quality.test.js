import { expect, test } from 'vitest';
import { AS_OF_TIMES, findingsOnDemo } from '../support/library.js';

test.each(AS_OF_TIMES)('quality/* finds exactly the planted problems as of %s', async (asOf) => {
  expect(await findingsOnDemo('quality', asOf)).toEqual({
    checks: 4,
    findings: {
      'quality/incomplete-tables': ['fail', 'prod.raw.orders'],
      'quality/stale-tables': ['fail', 'prod.finance.revenue'],
    },
  });
});
