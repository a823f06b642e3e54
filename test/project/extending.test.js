import { expect, test } from 'vitest';
import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { load, places } from './support.js';

const loadOwn = (files) => load({ 'lakegate.yml': 'name: x', ...files }, { checks: false });

test('tables, columns, sources and metrics join the built-in ones, which stay as they were', () => {
  const loaded = loadOwn({
    'tables/t.yml': `tables:
  - { table: system.billing.usage, lag_hours: 6, columns: { extra: STRING } }
  - { table: Main.Finance.Invoices, kind: events, retention_days: 400, time_column: at, columns: { at: TIMESTAMP } }`,
    'sources/a.yml': 'source: invoices\nmetrics: { late: { value: p, unit: days, divide_by: 24 } }',
    'sources/b.yml': `source: invoices\nsql: SELECT * FROM {{table "main.finance.invoices"}}\nmeasures: { p: { percentile: 1, at: 0.5 } }`,
    'sources/c.yml': 'source: usage\ndimensions: { extra: { sql: extra, personal: true } }',
  });
  expect(places(loaded)).toEqual([]);
  const { tables, sources } = loaded.project.catalog;
  expect(tables.get('billing.usage')).toMatchObject({
    lag_hours: 6,
    retention_days: 365,
    columns: { extra: 'STRING', cloud: 'STRING' },
  });
  expect(tables.get('main.finance.invoices').retention_days).toBe(400);
  expect(sources.get('invoices')).toMatchObject({
    measures: { p: { percentile: '1', at: 0.5 } },
    metrics: { late: { divide_by: 24 } },
  });
  expect(sources.get('usage')).toMatchObject({
    dimensions: { extra: { personal: true } },
    metrics: { cost: { unit: 'money' } },
  });
  expect(builtInCatalog.sources.get('usage').dimensions.extra).toBeUndefined();
});

test.each([
  ['source: usag', 'unknown_source 1:9', 'usage'],
  ['source: usage\nsql: SELECT 1', 'name_taken 1:9', 'leave out sql'],
  ['source: usage\ntime: x', 'conflicting_keys 2:1', ''],
  ['source: usage\nmeasures: { spend: { count: "*" } }', 'name_taken 2:13', ''],
  ['source: usage\nmeasures: { a: { count: x, sum: x } }', 'invalid_source 2:18', ''],
  ['source: usage\nmeasures: { a: { percentile: x, at: 95 } }', 'invalid_source 2:33', ''],
  ['source: usage\nmetrics: { a: { ratio: [spend, [spnd]], unit: number } }', 'unknown_measure 2:33', 'spend'],
  ['source: usage\nmetrics: { a: { value: spend, unit: dollars } }', 'invalid_value 2:37', 'money'],
  [
    'source: usage\nmetrics: { a: { value: spend, unit: money, contributors: [skus] } }',
    'unknown_dimension 2:59',
    'sku',
  ],
  ['source: usage\ndimensions: { a: { sql: a, personal: yes } }', 'wrong_type 2:38', ''],
  ['source: usage\njoins: { a: { source: price, on: { a: a } } }', 'unknown_source 2:23', 'prices'],
  [
    'source: a\nsql: SELECT 1\nmeasures: { n: { count: "*" } }\nmetrics: { cost: { value: n, unit: count } }',
    'name_taken 4:12',
    '',
  ],
  ['source: a\nsql: |\n  SELECT *\n  FROM {{table "billing.usag"}}', 'unknown_table 4:16', 'billing.usage'],
  ['source: a\nsql: SELECT {{param "n"}}', 'unknown_parameter 2:21', ''],
  ['source: a\nsql: SELECT {{as_off}}', 'unknown_helper 2:15', 'as_of'],
  ['source: a\nsql: |\n  SELECT *\n  FROM {{table "billing.usage"}', 'template_syntax 4:3', '}}'],
  ['source: a\nsql: FROM {{table billing.usage}}', 'template_syntax 2:11', '{{table "NAME"}}'],
  ['source: a\nsql: FROM {{source "a"}}', 'source_cycle 1:9', ''],
])('the source %j gets one message', (text, place, hint) => {
  const loaded = loadOwn({ 'sources/a.yml': text });
  expect(places(loaded)).toEqual([place]);
  expect(loaded.diagnostics[0].hint ?? '').toContain(hint);
  expect(loaded.project).toBeUndefined();
});

test('a cycle is named once, with its members', () => {
  const { diagnostics } = loadOwn({
    'sources/a.yml': 'source: a\nsql: FROM {{source "b"}}',
    'sources/b.yml': 'source: b\nsql: FROM {{source "a"}}',
  });
  expect(diagnostics.map(({ message }) => message)).toEqual(['a reads itself: a reads b reads a']);
});

test.each([
  ['{ table: billing.usag, lag_hours: 1 }', 'invalid_table 2:14', 'billing.usage'],
  ['{ table: invoices, kind: current, retention_days: current }', 'invalid_table 2:14', ''],
  ['{ table: billing.usage, time_column: usage_start }', 'invalid_table 2:42', ''],
  ['{ table: billing.usage, retention_days: forever }', 'wrong_type 2:45', 'indefinite'],
  ['{ table: billing.usage, columns: { a: STRNG } }', 'invalid_table 2:43', ''],
  ['{ table: a.b.c, kind: events, retention_days: 9, columns: { a: INT } }', 'invalid_table 2:27', ''],
])('the table %j gets one message', (text, place, hint) => {
  const loaded = loadOwn({ 'tables/a.yml': `tables:\n  - ${text}` });
  expect(places(loaded)).toEqual([place]);
  expect(loaded.diagnostics[0].hint ?? '').toContain(hint);
});
