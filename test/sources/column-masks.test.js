import { expect, test } from 'vitest';
import { run } from '../../src/index.ts';
import { folderWith } from '../support/cli.js';
import { writeMaskedAccount } from './column-masks.js';

test('column_masks is read by catalog_name and schema_name where it has no table_catalog', async () => {
  const project = folderWith({
    'lakegate.yml': JSON.stringify({ targets: { export: { type: 'files', path: await writeMaskedAccount() } } }),
    'checks/all.yml': 'checks: [{ id: unmasked, metric: unmasked_pii_columns, expect: { at_most: 0 } }]',
  });
  expect((await run({ project })).checks).toMatchObject([{ status: 'fail', value: '2' }]);
});
