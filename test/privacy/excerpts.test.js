import { expect, test } from 'vitest';
import { query } from '../../dist/index.js';
import { AS_OF, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';

const TIME = '2027-03-10T06:00:00Z';
const path = await writeParquet(folderWith(), {
  'query.history': [{ start_time: TIME, statement_text: "CREATE CONNECTION pg  OPTIONS (password 'hidden-value')" }],
  'billing.usage': [usage(TIME, 1, undefined, { custom_tags: { owner: 'hidden-value' } })],
  'compute.clusters': [{ cluster_id: 'c1', change_time: TIME, cluster_name: "Hidden Value's Cluster" }],
});
const project = folderWith({ 'lakegate.yml': JSON.stringify({ targets: { prod: { type: 'files', path } } }) });

async function selectValue(expression, table, showIdentities) {
  const sql = `SELECT ${expression} AS part FROM system.${table}`;
  return (await query({ project, asOf: AS_OF, sql, showIdentities, env: { LAKEGATE_HASH_KEY: 'key' } })).rows[0][0];
}

test.each([
  ['substr(statement_text, 42)', 'query.history'],
  [`regexp_extract(statement_text, "'(.*)'")`, 'query.history'],
  [`replace(statement_text, "'", '')`, 'query.history'],
  ['map_values(custom_tags)', 'billing.usage'],
  [`split_part(cluster_name, "'", 1)`, 'compute.clusters'],
  ['upper(cluster_name)', 'compute.clusters'],
])('%s is masked', async (expression, table) => {
  expect(await selectValue(expression, table, true)).toMatch(/hidden/i);
  expect(await selectValue(expression, table, false)).not.toMatch(/hidden/i);
});

test.each(['substr(statement_text, 1, 48)', String.raw`regexp_replace(statement_text, '\\s+', ' ')`])(
  '%s keeps the statement and loses its literal',
  async (expression) => {
    const value = await selectValue(expression, 'query.history', false);
    expect(value).toContain('CREATE CONNECTION pg');
    expect(value).not.toContain('hidden');
  },
);
