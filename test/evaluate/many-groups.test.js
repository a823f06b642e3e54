import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AS_OF, price } from '../support/account.js';
import { folderWith, lakegate } from '../support/cli.js';
import { copyTo, withDuckdb, writeParquet } from '../support/local.js';

test('100,000 groups are all judged, and one more is an error that leaves its neighbours alone', async () => {
  const cwd = folderWith({
    'lakegate.yml': 'targets:\n  export: { type: files, path: . }\n',
    'checks/all.yml': `checks:
  - { id: most, metric: cost, by: [tag.run], where: { tag.run: { not: "0" } }, window: 7d, expect: { at_most: 1 } }
  - { id: too-many, metric: cost, by: [tag.run], window: 7d, expect: { at_most: 999 } }`,
  });
  await writeParquet(cwd, { 'billing.list_prices': [price(1)] });
  const rows = `SELECT 'AWS' AS cloud, 'JOBS' AS sku_name, 'DBU' AS usage_unit, 2 AS usage_quantity, MAP {'run': i::VARCHAR} AS custom_tags,
    TIMESTAMP '2027-03-08 13:00:00' + to_hours(i % 160) AS usage_start_time, usage_start_time AS usage_end_time FROM range(100001) t(i)`;
  await withDuckdb((duckdb) => copyTo(duckdb, rows, join(cwd, 'billing/usage.parquet')));

  const { code } = await lakegate(['run', '--as-of', AS_OF, '--json', 'out.json', '--markdown', 'out.md'], { cwd });
  const [most, tooMany] = JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8')).checks;
  expect([code, most.groups.filter(({ status }) => status === 'fail').length]).toEqual([1, 100_000]);
  expect(tooMany).toMatchObject({ status: 'error', message: expect.stringContaining('limit of 100,000 groups') });
  expect(readFileSync(join(cwd, 'out.md'), 'utf8').length).toBeLessThan(65_536);
});
