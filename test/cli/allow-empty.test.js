import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { elementsOf } from '../report/parse.js';
import { folderWith, lakegate } from '../support/cli.js';
import { mockWarehouse } from '../support/warehouse-mock.js';

const PROJECT = {
  'lakegate.yml': 'targets:\n  prod: { type: databricks, warehouse_id: abc123 }\n',
  'checks/cost.yml': 'checks:\n  - { id: budget, owner: data, metric: cost, window: 7d, expect: { at_most: 1 } }\n',
};

test('--allow-empty exits 0 with valid reports, and does not connect', async () => {
  const { env, calls } = await mockWarehouse();
  const cwd = folderWith(PROJECT);
  const readReport = (name) => readFileSync(join(cwd, name), 'utf8');
  const args = ['run', '--select', 'owner:finance'];
  expect((await lakegate(args, { cwd, env })).code).toBe(2);

  const reports = ['--junit', 'junit.xml', '--markdown', 'report.md', '--json', 'results.json'];
  const { code, stdout, stderr } = await lakegate([...args, '--allow-empty', ...reports], { cwd, env });
  expect(code).toBe(0);
  expect(stderr).toContain('no check matches owner:finance');
  for (const report of [stdout, readReport('report.md')]) {
    expect(report).toContain('Nothing selected');
    expect(report).not.toContain('Passed');
  }
  expect(elementsOf(readReport('junit.xml'))[1]).toMatchObject({ name: 'testsuite', attributes: { tests: '0' } });
  expect(JSON.parse(readReport('results.json'))).toMatchObject({ exit_code: 0, statements: 0, checks: [] });
  // `--previous` validates the document against the results schema.
  expect((await lakegate([...args, '--allow-empty', '--previous', 'results.json'], { cwd, env })).code).toBe(0);
  expect(calls).toEqual([]);
});

test('--allow-empty does not excuse a breach among the selected checks', async () => {
  const args = ['run', '--target', 'demo', '--select', 'owner:finance', 'owner:data', '--allow-empty'];
  expect((await lakegate(args, { cwd: folderWith(PROJECT) })).code).toBe(1);
});
