import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src/diagnostics/format.ts';
import { libraryChecks } from '../../src/generated/library.ts';
import { checkWith, load, places } from './support.js';

const withConfig = (text, options) => load({ 'lakegate.yml': text, ...checkWith() }, { target: undefined, ...options });

test('one declared target is the default, and its options have defaults', () => {
  const { project } = withConfig(
    'name: 2027\ntimezone: europe/berlin\ntargets: { prod: { type: databricks, warehouse_id: 831877e8 } }',
  );
  expect(project).toMatchObject({ name: '2027', timezone: 'Europe/Berlin' });
  expect(project.target).toEqual({
    name: 'prod',
    type: 'databricks',
    warehouseId: '831877e8',
    catalog: 'system',
    currency: 'USD',
    unpricedSkus: [],
    concurrency: 4,
    statementTimeoutSeconds: 600,
  });
});

test("a files target's path is relative to the project", () => {
  const { project } = withConfig(`default_target: b
targets:
  a: { type: databricks }
  b: { type: files, path: ./export, date_order: day_first, currency: eur, retention_days: 3650, statement_timeout: 1.5h }`);
  expect(project.target).toMatchObject({
    path: join(project.root, 'export'),
    dateOrder: 'day_first',
    currency: 'EUR',
    retentionDays: 3650,
    statementTimeoutSeconds: 5400,
  });
});

test('nothing falls back to the demo', () => {
  const two = 'targets: { a: { type: databricks }, b: { type: databricks } }';
  const attempts = [
    withConfig('name: x'),
    withConfig(two),
    withConfig(two, { target: 'c' }),
    load(checkWith(), { target: undefined }),
  ];
  expect(attempts.map(places)).toEqual([['no_target'], ['no_target'], ['unknown_target'], ['no_project']]);
  expect(attempts.map(({ project }) => project)).toEqual([undefined, undefined, undefined, undefined]);
});

test('the demo runs check files that have no config, and the whole library where there are none', () => {
  expect(load(checkWith()).project.checks.map(({ id }) => id)).toEqual(['a']);
  expect(load({}).project.checks).toHaveLength(libraryChecks().filter(({ needs }) => !needs).length);
  expect(places(load({ 'lakegate.yml': 'name: x' }))).toEqual(['no_checks']);
});

test('checks are found in folders, files and globs, once each, and never among tests, sources or the config', () => {
  const file = (id) => `checks: [{ id: ${id}, metric: cost, expect: { at_most: 1 } }]`;
  const files = {
    'a.yml': file('a'),
    'x [1]/deep/b.yaml': file('b'),
    'a.test.yml': 'tests: []',
    'sources/s.yml': 'source: usage',
  };
  const ids = (where) => load({ ...files, 'lakegate.yaml': `checks: ${where}` }).project.checks.map(({ id }) => id);
  expect([ids('.'), ids('["x [1]", a.yml, "*.yml"]'), ids('"**/b.*"')]).toEqual([['a', 'b'], ['b', 'a'], ['b']]);
  expect(places(withConfig('checks: [checks, cheks]', { target: 'demo' }))).toEqual(['no_files 1:18']);
});

test('checks: false reads no check file', () => {
  expect(load({ 'checks/a.yml': '{{' }, { checks: false })).toMatchObject({ project: { checks: [] }, diagnostics: [] });
});

test.each([
  ['timezone: Berlin', 'invalid_timezone 1:11', 'Europe/Berlin'],
  ['timezone: CET', 'invalid_timezone 1:11', 'IANA'],
  ['vars: { $budget: 1 }', 'invalid_variable 1:9', 'start with a letter'],
  ['default_target: prd\ntargets: { prod: { type: databricks } }', 'unknown_target 1:17', 'prod'],
  ['targets: { a: { type: databrick } }', 'invalid_value 1:23', 'databricks'],
  ['targets: { a: { type: files } }', 'missing_key 1:15', ''],
  ['targets: { a: { type: databricks, path: x } }', 'unknown_key 1:35', ''],
  ['targets: { a: { type: databricks, warehouse: x } }', 'unknown_key 1:35', 'warehouse_id'],
  ['targets: { a: { type: databricks, retention_days: 29 } }', 'invalid_value 1:51', ''],
  ['targets: { a: { type: databricks, retention_days: 3651 } }', 'invalid_value 1:51', ''],
  ['targets: { a: { type: databricks, retention_days: 1y } }', 'wrong_type 1:51', ''],
  ['targets: { a: { type: databricks, statement_timeout: 600 } }', 'invalid_value 1:54', '10m'],
  ['targets: { a: { type: databricks, statement_timeout: 5ms } }', 'invalid_value 1:54', '10m'],
  ['targets: { a: { type: databricks, host: $HOST } }', 'invalid_value 1:41', 'DATABRICKS_'],
  ['targets: { demo: { type: databricks } }', 'invalid_value 1:26', 'Rename'],
])('%j gets one message, and no project', (text, place, hint) => {
  const loaded = withConfig(text, { target: 'demo' });
  expect(places(loaded)).toEqual([place]);
  expect(loaded.diagnostics[0].hint ?? '').toContain(hint);
  expect(loaded.project).toBeUndefined();
});

test("a config's mistakes come with those of the checks, and its variables are not called unknown", () => {
  const loaded = load({ 'lakegate.yml': 'nam: x\nvars: { a: 1 }', ...checkWith('owner: $a', 'windw: 1d') });
  expect(places(loaded)).toEqual(['unknown_key 1:1', 'unknown_key 4:5']);
});

test.each([
  'targets:\n  a:\n    type: databricks\n    token: hunter2',
  'targets: { a: { type: databrick, client_secret: hunter2, retention_days: 1 } }',
  'targets: { a: { type: databricks, Password:hunter2 } }',
  'targets: { a: { type: databricks, "token": "hunter2" }',
  'targets:\n  a:\n    token:\n      hunter2: [',
  'nam: x\nvars: { databricks_token: hunter2 }',
  'targets: { a: { type: x, host: "https://me:hunter2@example.com" } }',
  `targets: { a: { type: databricks, auth: dapi${'0'.repeat(32)}hunter2 } }`,
])('a secret is refused and never shown: %j', (text) => {
  const { project, diagnostics } = withConfig(text, { target: 'demo' });
  expect(project).toBeUndefined();
  expect(diagnostics[0].code).toBe('secret_in_config');
  expect(formatDiagnostics(diagnostics)).not.toContain('hunter2');
  expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
});

test('words that only look like secrets are let through', () => {
  expect(places(withConfig('vars: { token_budget: 1, max_tokens: 2 } # no token: here', { target: 'demo' }))).toEqual(
    [],
  );
});
