import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { run } from '../../dist/index.js';
import { createTables, SECRETS } from '../privacy/account.js';
import { AS_OF } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';
import { sparkWarehouse } from '../support/spark.js';

const CHECKS = `checks:
  - { id: statements, metric: query_count, by: [statement], window: 7d, expect: { at_least: 0 } }
  - { id: owners, metric: table_count, by: [owner], expect: { at_least: 0 } }`;

test('the probe returns the hash key, and a statement key has no query string', {
  timeout: 600_000,
}, async (context) => {
  const path = await writeParquet(folderWith(), createTables());
  const { target, env, close } = await sparkWarehouse(path);
  context.onTestFinished(() => close());
  const targets = { spark: { ...parse(target), retention_days: 3650 }, files: { type: 'files', path } };
  const project = folderWith({ 'lakegate.yml': JSON.stringify({ targets }), 'checks/all.yml': CHECKS });
  // information_schema has no account id, so the probe of `owners` reads it from another table.
  for (const id of ['statements', 'owners']) {
    const sentSql = [];
    const onProgress = ({ sql }) => sql && sentSql.push(sql);
    const options = { project, asOf: AS_OF, select: [id], env };
    const [actual, expected] = await Promise.all([
      run({ ...options, target: 'spark', onProgress }),
      run({ ...options, target: 'files' }),
    ]);
    expect(actual.checks[0].groups.length).toBeGreaterThan(0);
    expect(actual.checks[0].groups).toEqual(expected.checks[0].groups);
    expect(JSON.stringify(actual)).not.toMatch(SECRETS);
    expect(sentSql).toHaveLength(2);
  }
});
