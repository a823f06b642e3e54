import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { CLEAN, OBJECTS, readFiles, refusal } from './exports.js';

const lines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');
const readJson = (text, sql) => readFiles({ 'billing/usage.json': text }, sql);

const NESTED = [
  '{"product_features": {"is_serverless": true}, "usage_metadata": {"job_id": 7}, "custom_tags": {"team": "a;b,\\u00fc"}, "new": [1.5],',
  '"usage_quantity": 1234.123456789012345678, "usage_start_time": "2027-01-02T10:00:00+01:00", "workspace_id": 1234567890123456}\n',
  '{"usage_quantity": -1e-1, "usage_start_time": "2027-01-13T23:30:00.000Z", "usage_date": null, "workspace_id": "1001", "custom_tags": null}\n',
].join('');

describe('gives the clean result', () => {
  test.each(
    Object.entries({
      'JSON Lines with JSON text inside': lines(OBJECTS),
      'nested JSON with bare numbers': NESTED,
      'an array': JSON.stringify(OBJECTS),
      'an indented array, with a byte-order mark and CRLF': `\uFEFF${JSON.stringify(OBJECTS, null, 2).replaceAll('\n', '\r\n')}`,
      'indented objects, one after another': OBJECTS.map((object) => JSON.stringify(object, null, 2)).join('\n'),
      'empty rows, a byte-order mark and CRLF': `\uFEFF${lines([...OBJECTS, {}]).replaceAll('\n', '\r\n \r\n')}`,
      'keys in another case': lines(OBJECTS)
        .replace('workspace_id', 'WORKSPACE_ID')
        .replaceAll('usage_quantity', 'usageQuantity'),
    }),
  )('%s', async (_, text) => {
    expect(await readJson(text)).toEqual(CLEAN);
  });

  test('gzip', async () => {
    expect(await readFiles({ 'billing/usage.ndjson.gz': gzipSync(NESTED) })).toEqual(CLEAN);
  });

  test('a price keeps 18 places, and text that looks like JSON is left alone', async () => {
    const row = '{"sku_name":"a\\": 1.50","pricing":{"effective_list":{"default":0.123456789012345678}}}';
    const sql = 'SELECT sku_name, pricing.effective_list.default FROM system.billing.list_prices';
    expect(await readFiles({ 'billing/list_prices.jsonl': row }, sql)).toEqual([['a": 1.50', '0.123456789012345678']]);
  });

  test('arrays of structs', async () => {
    const row = { health_rules: [{ value: '60', metric: 'RUN_DURATION_SECONDS' }] };
    expect(await readFiles({ 'lakeflow/jobs.jsonl': [row] }, 'SELECT health_rules FROM system.lakeflow.jobs')).toEqual([
      ['[{"metric":"RUN_DURATION_SECONDS","operator":null,"value":60}]'],
    ]);
  });

  test.each(['', '[]', '\n'])('%j is an empty table', async (text) => {
    expect(await readJson(text)).toEqual([]);
  });
});

test('an absent key is NULL, unless it identifies the row and is absent throughout', async () => {
  const text = lines(OBJECTS.map(({ usage_quantity, ...rest }) => rest));
  expect(await readJson(text, 'SELECT record_type, identity_metadata.run_as FROM system.billing.usage')).toEqual([
    [null, null],
    [null, null],
  ]);
  expect(await refusal(readJson(text))).toBe('missing_column: billing/usage.json lacks usage_quantity.');
});

describe('names the file, the line and the cause', () => {
  const [first, second] = OBJECTS;
  const indented = (object) => JSON.stringify([first, object], null, 1);
  test.each([
    [
      'no time',
      `\n${lines([first, {}, { ...second, usage_start_time: undefined }])}`,
      ', line 4: usage_start_time is empty',
    ],
    ['text for a number', indented({ ...second, usage_quantity: 'many' }), ', line 11: usage_quantity holds "many"'],
    [
      'a list for a map',
      lines([first, { ...second, custom_tags: ['a'] }]),
      ', line 2: custom_tags holds "[\\"a\\"]", which is not a JSON object',
    ],
    ['a line that is cut off', `${lines(OBJECTS)}\n{"usage_q`, ', line 4: this is not a whole JSON object'],
    [
      'a slip inside an array',
      indented(second).replace('"-0.1"', 'oops'),
      ', line 11: this is not a whole JSON object',
    ],
    ['a comment above an array', `\n// January\n${indented(second)}`, ', line 2: this is not a whole JSON object'],
    ['an array that is cut off', `[${JSON.stringify(first)},`, ' is cut off'],
    ['rows inside a wrapper', JSON.stringify({ data: OBJECTS }), ' has none of the columns of billing.usage'],
  ])('%s', async (_, text, message) => {
    expect(await refusal(readJson(text))).toContain(`bad_data: billing/usage.json${message}`);
  });
});
