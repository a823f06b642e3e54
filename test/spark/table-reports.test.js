import { afterAll, expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';
import { exportDemo } from '../support/export-demo.js';
import { sparkWarehouse } from '../support/spark.js';

// On a warehouse, retention counts from the real clock.
const asOf = new Date().toISOString().slice(0, 10);
const warehouse = await sparkWarehouse(await exportDemo(folderWith(), asOf));
afterAll(() => warehouse.close());

const cwd = folderWith({
  'lakegate.yml': `targets:\n  spark: ${warehouse.target}\n`,
  'checks/drift.yml': `checks:
  - use: governance/schema-drift
    where: { table: prod.sales.orders }
    with: { columns: { order_id: LONG, amount: "numeric(18, 2)", ordered_at: date, channel: string } }
`,
});

test.each([
  ['impact prod.raw.customers', 'prod.marketing.audiences'],
  ['impact prod.finance.margins.margin --upstream', 'prod.raw.orders.amount'],
  ['access prod.finance.payroll', 'granted USE_SCHEMA, SELECT to account users'],
])('%s gives the same rows on Spark as locally', async (command, expected) => {
  const on = (target) =>
    lakegate([...command.split(' '), '--target', target, '--as-of', asOf, '--format', 'csv'], {
      cwd,
      env: warehouse.env,
    });
  const [spark, local] = await Promise.all([on('spark'), on('demo')]);
  expect(spark).toMatchObject({ code: 0, stdout: local.stdout });
  expect(spark.stdout).toContain(expected);
});

test('schema drift is found on Spark', async () => {
  const { code, stdout } = await lakegate(['run', '--target', 'spark'], { cwd, env: warehouse.env });
  const text = stdout.replace(/\s+/g, ' ');
  expect(code).toBe(1);
  expect(text).toContain('channel is missing');
  expect(text).toContain('customer_id (bigint) is extra');
  expect(text).toContain('ordered_at is timestamp, not date');
  expect(text).not.toMatch(/order_id is|amount is/);
});
