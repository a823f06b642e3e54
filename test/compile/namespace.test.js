import { expect, test } from 'vitest';
import { plan } from '../../src/index.ts';
import { folderWith } from '../support/cli.js';

/** The distinct filters on `information_schema` in the checks' own statements and in their probes. */
async function collectFilters(...checks) {
  const project = folderWith({
    'lakegate.yml': 'targets:\n  prod: { type: databricks, warehouse_id: abc123 }\n',
    'checks/all.yml': `checks:\n${checks.map((check, index) => `  - { id: c${index}, ${check}, expect: { at_most: ${check.includes('_share') ? '1%' : 1} } }\n`).join('')}`,
  });
  const { statements } = await plan({ project, sql: true });
  const listFilters = (isProbe) => {
    const sql = statements
      .filter(({ purpose }) => (purpose === 'probes') === isProbe)
      .map(({ sql }) => sql)
      .join('\n');
    const reads = sql.matchAll(/(\(SELECT \* FROM )?system\.information_schema\.\w+(?: WHERE (.*?'\)?)\))?/g);
    const filters = Array.from(reads, ([, isNarrowed, filter]) =>
      isNarrowed ? filter.replace(/\w*catalog\w*/, 'CATALOG').replace(/\w*schema\w*/, 'SCHEMA') : 'unfiltered',
    );
    return [...new Set(filters)];
  };
  return { queries: listFilters(false), probes: listFilters(true) };
}

const MAIN = "CATALOG = 'main'";

test.each([
  ['metric: untagged_table_share, where: { catalog: Main }', MAIN],
  ['metric: unmasked_pii_columns, where: { catalog: main, schema: sales }', `${MAIN} AND SCHEMA = 'sales'`],
  ['metric: column_count, where: { table: main.sales.orders }', `${MAIN} AND SCHEMA = 'sales'`],
  ["metric: keyless_table_share, where: { table: { like: 'main.sa%' } }", MAIN],
  // A grant on the catalog applies to the table too.
  ['metric: grant_count, where: { table: main.sales.orders }', MAIN],
  [
    'metric: table_consumers, window: 7d, where: { table: main.sales.orders }, by: [tag.tier]',
    `${MAIN} AND SCHEMA = 'sales'`,
  ],
])('%s filters every read of information_schema', async (check, filter) => {
  expect(await collectFilters(check)).toEqual({ queries: [filter], probes: [MAIN] });
});

test.each([
  ['a wildcard in the catalog', ["metric: table_count, where: { table: { like: 'ma_n.%' } }"]],
  ['a negation', ['metric: table_count, where: { catalog: { not: main } }']],
  [
    'a scan that is shared with an unfiltered check',
    ['metric: table_count, where: { catalog: main }', 'metric: table_count'],
  ],
])('%s is not pushed down', async (_, checks) => {
  expect(await collectFilters(...checks)).toEqual({ queries: ['unfiltered'], probes: ['unfiltered'] });
});
