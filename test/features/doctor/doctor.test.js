import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../../support/cli.js';
import { asOf, budget, cpu, projectWith, smallAccount } from '../../support/spark-account.js';
import { mockWarehouse, stringChunks } from '../../support/warehouse-mock.js';

const folder = await smallAccount();
const files = `{ type: files, path: ${JSON.stringify(folder)} }`;
const doctor = (cwd, flags = [], env = {}) => lakegate(['doctor', '--as-of', asOf, ...flags], { cwd, env });
const stateIn = (json, name) => JSON.parse(json).tables.find((table) => table.name === name);

test('the demo is ready with no project, and says that it is synthetic', async () => {
  const { code, stdout } = await doctor(folderWith(), ['--target', 'demo', '--format', 'csv']);
  const [header, ...rows] = stdout.trimEnd().split('\n');
  expect(header).toBe('table,state,earliest,latest,retention_days,preview,visible_rows,needed_by,note');
  expect(rows.filter((row) => !/^system\.[\w.]+,readable,.*,synthetic data$/.test(row))).toEqual([]);
  expect(rows.length).toBeGreaterThan(20);
  expect(code).toBe(0);
});

test('an export that lacks a needed table exits 3, and asks for no grant', async () => {
  const { code, stdout } = await doctor(projectWith(files, budget, cpu));
  expect(stdout).toContain(`Files: ${folder}`);
  expect(stdout).toContain('✓ system.billing.usage\n');
  expect(stdout).toContain('✗ system.compute.node_timeline: missing\n');
  expect(stdout).toMatch(/✗ 1 of 2 checks cannot run: cpu\n$/);
  expect(stdout).not.toContain('GRANT');
  expect(code).toBe(3);
});

test('only the selected checks count', async () => {
  const { code, stdout } = await doctor(projectWith(files, budget, cpu), [
    '--select',
    'budget',
    '--format',
    'markdown',
  ]);
  expect(stdout).toMatch(/^\*\*Ready: 1 check can run\.\*\*\n/);
  expect(code).toBe(0);
});

test('a feed that has stopped is stale, and a broken file is an error', async () => {
  const broken = await smallAccount();
  writeFileSync(`${broken}/access/audit.parquet`, 'not Parquet');
  const cwd = projectWith(`{ type: files, path: ${JSON.stringify(broken)} }`, budget);
  const nextWeek = new Date(Date.parse(asOf) + 7 * 86_400_000).toISOString();
  const { stdout } = await doctor(cwd, ['--as-of', nextWeek, '--format', 'json']);
  expect(stateIn(stdout, 'system.billing.usage').state).toBe('stale');
  expect(stateIn(stdout, 'system.access.audit')).toMatchObject({
    state: 'error',
    messages: [expect.stringContaining('audit.parquet')],
  });
});

const warehouseTarget = '{ type: databricks, warehouse_id: abc123 }';

test('with no host, it says what to set', async () => {
  const { code, stdout } = await doctor(projectWith(warehouseTarget, budget));
  expect(stdout).toContain('✗ No connection. Target prod has no host. Set DATABRICKS_HOST');
  expect(code).toBe(3);
});

test('an identity with no grants gets them all, the catalog’s first', async () => {
  const warehouse = await mockWarehouse(() => stringChunks(['robot']));
  warehouse.inject({ sql: /FROM system/, error: '[INSUFFICIENT_PERMISSIONS] No USE CATALOG', sqlState: '42501' });
  const { code, stdout } = await doctor(projectWith(warehouseTarget, budget), ['--format', 'json'], warehouse.env);
  expect(JSON.parse(stdout).grants.needed).toEqual([
    'GRANT USE CATALOG ON CATALOG system TO robot;',
    'GRANT USE SCHEMA, SELECT ON SCHEMA system.billing TO robot;',
  ]);
  expect(code).toBe(3);
});
