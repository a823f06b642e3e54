import { parse } from 'yaml';
import { definePricingTests } from '../features/estimate/pricing.js';
import { accountsOn } from '../support/account.js';
import { sparkWarehouse } from '../support/spark.js';

definePricingTests(
  accountsOn(async (directory) => {
    const { target, env, close } = await sparkWarehouse(directory);
    return { target: { ...parse(target), retention_days: 3650 }, env, close };
  }),
);
