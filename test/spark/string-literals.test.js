import { expect, onTestFinished, test } from 'vitest';
import { quoteString } from '../../src/sql/quote.ts';
import { lakegate } from '../support/cli.js';
import { sparkWarehouse } from '../support/spark.js';
import { engineOn } from '../support/warehouse-engine.js';

test('a string literal uses the documented escapes, and both engines read back its text', async () => {
  const text = `it's \\ \b\n\r\t\x1a \${env:HOME} \x0012`;
  const literal = quoteString(text);
  expect(literal).toBe(String.raw`'it\'s \\ \b\n\r\t\Z $\{env:HOME} \u000012'`);
  const sql = `SELECT hex(${literal}) AS bytes`;
  const expectedBytes = Buffer.from(text).toString('hex').toUpperCase();
  const warehouse = await sparkWarehouse();
  const engine = engineOn(warehouse);
  onTestFinished(() => engine.close().then(warehouse.close));
  expect((await engine.run(sql)).rows).toEqual([[expectedBytes]]);
  expect((await lakegate(['query', sql, '--target', 'demo', '--format', 'csv'])).stdout).toContain(expectedBytes);
});
