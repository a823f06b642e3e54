import { expect, test } from 'vitest';
import { accountsOn, billing, onFiles } from '../../support/account.js';
import { createSkuPrice, mergeTables } from '../../support/bundle-account.js';

const createBundle = (resources) =>
  JSON.stringify({ bundle: { name: 'acme' }, targets: { prod: { mode: 'production' } }, resources });

test('a SKU with no usage is estimated at the rate and exchange rate of the as-of date', () =>
  accountsOn(onFiles)(
    mergeTables(billing(), createSkuPrice('PREMIUM_ALL_PURPOSE_SERVERLESS_COMPUTE', 0.8)),
    async ({ command }) => {
      const files = {
        'databricks.yml': createBundle({ apps: { portal: { name: 'portal', source_code_path: './portal' } } }),
        'base/databricks.yml': createBundle({}),
        'base/lakegate.yml': '',
      };
      const pricing = {
        rates: [{ where: { product: 'APPS' }, discount: '25%', from: '2027-03-01' }, { discount: '10%' }],
        report_currency: 'EUR',
        exchange_rates: [
          { from: '2027-01-01', rate: 2 },
          { from: '2027-03-15', rate: 0.5 },
        ],
      };
      const { stdout } = await command(['estimate', '--base', 'base', '--format', 'json'], {
        files,
        target: { pricing },
      });
      // 0.5 DBU an hour × 0.8 USD × 0.75 × 0.5.
      expect(JSON.parse(stdout)).toMatchObject({
        currency: 'EUR',
        pricing: { basis: 'contract price' },
        resources: [{ hourly_rate: { expected: '0.15' } }],
      });
    },
  ));
