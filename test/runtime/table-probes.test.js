import { expect, onTestFinished, test } from 'vitest';
import { EngineError } from '../../src/model/engine.ts';
import { createConnection } from '../../src/runtime/connection.ts';
import { evaluateChecks } from '../../src/runtime/evaluate-checks.ts';
import { openEngine } from '../../src/runtime/open-engine.ts';
import { planProject } from '../../src/runtime/planning.ts';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';
import { asOf, budget, smallAccount } from '../support/spark-account.js';

const createTable = (table_catalog, table_name) => ({
  table_catalog,
  table_schema: 'sales',
  table_name,
  table_type: 'MANAGED',
  table_owner: 'platform',
});
const directory = await writeParquet(await smallAccount(), {
  'information_schema.tables': [
    createTable('main', 'orders'),
    createTable('main', 'refunds'),
    { ...createTable('dev', 'orders'), table_owner: 'contractors' },
  ],
  'information_schema.table_tags': [
    { catalog_name: 'main', schema_name: 'sales', table_name: 'orders', tag_name: 'tier', tag_value: 'gold' },
  ],
});

/** Executes the statements of a Databricks target on DuckDB. Those that match `timeoutPattern` time out. */
async function runChecks(checks, timeoutPattern) {
  const project = folderWith({
    'lakegate.yml': `targets:\n  prod: { type: databricks }\n  local: { type: files, path: ${directory} }\n`,
    'checks/all.yml': `checks:\n${checks.map((check) => `  - ${check}\n`).join('')}`,
  });
  const [prod, local] = await Promise.all(['prod', 'local'].map((target) => planProject({ project, target, asOf })));
  const engine = await openEngine(local.context, {}, () => {});
  onTestFinished(() => engine.close());
  const statements = [];
  const connection = createConnection({
    async run(sql, signal) {
      statements.push(sql);
      if (timeoutPattern?.test(sql)) throw new EngineError('timeout', 'The statement timed out.');
      return engine.run(sql, signal);
    },
  });
  const results = await evaluateChecks({ connection, context: prod.context }, prod.checks, { explain: true });
  return { statements, results, outcomes: results.map(({ status, reason, value }) => `${reason ?? status} ${value}`) };
}

const listUnfilteredStatements = (statements) =>
  statements.filter((sql) => /information_schema\.\w+\b(?! WHERE \w*catalog\w* = ')/.test(sql));

const countTables = (id, where) => `{ id: ${id}, metric: table_count, where: { ${where} }, expect: { equals: 0 } }`;
const untagged = '{ id: untagged, metric: untagged_table_share, where: { catalog: main }, expect: { at_most: 50% } }';
const views = countTables('views', 'catalog: main, table_type: VIEW');

test('a run narrowed to one catalog sends no unfiltered information_schema statement', async () => {
  const { outcomes, statements } = await runChecks([
    untagged,
    views,
    countTables('orders', 'table: main.sales.orders'),
    countTables('refunds', 'catalog: main, schema: sales, table_type: MANAGED, has_comment: true'),
  ]);
  expect(outcomes).toEqual(['pass 50', 'pass 0', 'fail 1', 'pass 0']);
  expect(listUnfilteredStatements(statements)).toEqual([]);
});

test('a value that the catalog lacks is looked up only there, and blocks only if a similar value exists', async () => {
  const { outcomes, results, statements } = await runChecks([
    countTables('other-catalog', 'catalog: main, owner: contractors'),
    countTables('owner-typo', 'catalog: main, owner: platfrom'),
    countTables('second-value-typo', 'catalog: main, owner: [contractors, platfrom]'),
    countTables('tag-typo', 'catalog: main, tag.teir: gold'),
    countTables('table-typo', 'table: main.sales.ordres'),
  ]);
  expect(outcomes).toEqual([...Array(4).fill('no_matching_rows null'), 'unknown_object null']);
  expect(results.map(({ blocking }) => blocking)).toEqual([false, true, true, true, true]);
  expect(results[0].message).toContain('only in other catalogs');
  expect(results[4].message).toContain('main.sales.orders');
  expect(listUnfilteredStatements(statements)).toEqual([]);
});

test('a catalog without visible rows is an unknown object, and the metastore is not probed', async () => {
  const { outcomes, statements } = await runChecks([countTables('typo', 'catalog: mian')]);
  expect(outcomes).toEqual(['unknown_object null']);
  expect(listUnfilteredStatements(statements)).toEqual([]);
});

test('a probe that times out is sent once, and only the checks that cannot prove their coverage are errors', async () => {
  // The account has 10 days of usage, so a 30-day window is not covered.
  const month = '{ id: month, metric: cost, window: 30d, expect: { at_most: 1000 } }';
  const { outcomes, statements } = await runChecks(
    [untagged, views, budget, month, countTables('hidden', 'catalog: restricted')],
    / AS probe/,
  );
  expect(outcomes).toEqual(['pass 50', 'pass 0', 'pass 35', 'error null', 'error null']);
  const probes = statements.filter((sql) => sql.includes(' AS probe'));
  expect(probes.map((sql) => sql.includes('information_schema')).sort()).toEqual([false, true]);
});
