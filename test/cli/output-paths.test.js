import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';

const FILES = {
  'lakegate.yml': 'default_target: demo\ntargets: { export: { type: files, path: export } }\n',
  'checks/all.yml': 'checks: [{ id: total, metric: cost, window: 7d, expect: { at_most: 1000000 } }]\n',
  'tests/total.test.yml': 'tests: []\n',
  'export/billing/usage.json': '[]\n',
  'README.md': '# Checks\n',
  'queries/spend.sql': 'SELECT 1\n',
  'data/audit.csv': 'event_time\n',
  'bundle.json': '{ "bundle": {} }\n',
};
const REPORT_FLAGS = ['--junit', 'r.xml', '--markdown', 'r.md', '--json', 'r.json'];
const readText = (cwd, path) => readFileSync(join(cwd, path), 'utf8');

test.each([
  ['run', '--junit', 'checks/all.yml', 'checks/all.yml'],
  ['run', '--json', 'link.json', 'lakegate.yml'],
  ['run', '--json', 'checks/../export/billing/usage.json', 'export/billing/usage.json'],
  ['run', '--markdown', 'README.md', 'README.md'],
  ['run', '--markdown', 'queries/spend.sql', 'queries/spend.sql'],
  ['run', '--junit', 'export/audit.csv', 'data/audit.csv'],
  ['run', '--json', 'bundle.json', 'bundle.json'],
  ['test', '--junit', 'tests/total.test.yml', 'tests/total.test.yml'],
])('%s %s %s is refused', async (command, flag, path, input) => {
  const cwd = folderWith(FILES);
  symlinkSync('lakegate.yml', join(cwd, 'link.json'));
  symlinkSync('../data/audit.csv', join(cwd, 'export/audit.csv'));
  const { code, stderr } = await lakegate([command, flag, path], { cwd });
  expect([code, readText(cwd, input)]).toEqual([2, FILES[input]]);
  expect(stderr).toContain(`${flag} ${path} would replace a file of the project`);
});

test('exit code 2 deletes earlier reports, and keeps the baseline and any other file', async () => {
  const cwd = folderWith({ ...FILES, 'notes.md': 'notes' });
  expect((await lakegate(['run', ...REPORT_FLAGS], { cwd })).code).toBe(0);
  const reports = Object.fromEntries(['r.xml', 'r.md', 'r.json'].map((path) => [path, readText(cwd, path)]));
  async function listRemainingReports(...args) {
    for (const [path, text] of Object.entries(reports)) writeFileSync(join(cwd, path), text);
    expect((await lakegate(['run', ...args], { cwd })).code).toBe(2);
    return Object.keys(reports).filter((path) => existsSync(join(cwd, path)));
  }
  expect(await listRemainingReports('--target', 'missing', ...REPORT_FLAGS)).toEqual([]);
  expect(await listRemainingReports('--var', 'invalid', ...REPORT_FLAGS)).toEqual([]);
  expect(await listRemainingReports('--as-of', 'x', '--previous', 'r.json', ...REPORT_FLAGS)).toEqual(['r.json']);
  await listRemainingReports('--previous', 'r.json', '--junit', 'r.json', '--markdown', 'notes.md');
  expect([readText(cwd, 'r.json'), readText(cwd, 'notes.md')]).toEqual([reports['r.json'], 'notes']);
});

test('compile --out replaces its own files only', async () => {
  const cwd = folderWith({ ...FILES, 'manual/total.sql': '-- hand-written\n' });
  const compile = (out, asOf) => lakegate(['compile', '--out', out, '--as-of', asOf], { cwd });
  expect(await compile('manual', '2027-01-01')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('total.sql'),
  });
  expect(readText(cwd, 'manual/total.sql')).toBe('-- hand-written\n');
  await compile('sql', '2027-01-01');
  expect((await compile('sql', '2027-01-02')).code).toBe(0);
  expect(readText(cwd, 'sql/total.sql')).toContain('as of 2027-01-02');

  const compiled = readText(cwd, 'sql/total.sql');
  async function recompile(text) {
    writeFileSync(join(cwd, 'sql/total.sql'), text);
    const { code, stderr } = await compile('sql', '2027-01-03');
    return { code, stderr, isKept: readText(cwd, 'sql/total.sql') === text };
  }
  expect(await recompile(`${compiled}SELECT 1;\n`)).toEqual({
    code: 2,
    stderr: expect.stringContaining('was edited after lakegate wrote it'),
    isKept: true,
  });
  expect(await recompile(compiled.replaceAll('\n', '\r\n'))).toMatchObject({ code: 0, isKept: false });
  expect(await recompile(compiled.replace(/ \[checksum \w+\]/, ''))).toMatchObject({ code: 0, isKept: false });
});
