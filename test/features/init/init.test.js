import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith, lakegate } from '../../support/cli.js';

const parent = folderWith();
const cwd = join(parent, 'true: my #1');
const read = (...path) => readFileSync(join(...path), 'utf8');

beforeAll(async () => expect(await lakegate(['init', cwd])).toMatchObject({ code: 0, stderr: '' }));

test.each([['plan'], ['test']])('the new project passes %s', async (command) => {
  expect(await lakegate([command], { cwd })).toMatchObject({ code: 0, stderr: '' });
});

test.each(['2027-03-01T00:30:00Z', '2027-08-31T23:59:00Z'])('it runs on the demo and exits 0 at %s', async (time) => {
  const { code, stderr } = await lakegate(['run', '--target', 'demo', '--as-of', time, '--json', 'r.json'], { cwd });
  const { project, checks } = JSON.parse(read(cwd, 'r.json'));
  expect([code, stderr, project]).toEqual([0, '', 'true: my #1']);
  expect(checks.filter(({ status }) => status === 'error')).toEqual([]);
});

test.each(['lakegate.yml', 'checks/budget.yml', 'checks/library.yml', 'tests/budget.test.yml'])(
  'an editor finds no fault in %s',
  (path) => {
    const text = read(cwd, path);
    const schema = JSON.parse(read(cwd, dirname(path), /\$schema=(\S+)/.exec(text)[1]));
    const validate = new Ajv({ strict: false }).compile(schema);
    expect(validate(parse(text, { merge: true })) || validate.errors).toBe(true);
  },
);

test("the editor's schema offers metrics and library ids, takes a project's own, and refuses a misspelt key", () => {
  const schema = JSON.parse(read(cwd, '.lakegate/checks.schema.json'));
  const { metric, use } = schema.definitions.CheckDefinition.properties;
  expect([...metric.anyOf[0].enum, ...use.anyOf[0].enum]).toEqual(
    expect.arrayContaining(['cost', 'jobs/failure-rate', 'jobs/*']),
  );
  const validate = new Ajv({ strict: false }).compile(schema);
  const check = { id: 'a', metric: 'my_own', where: { workspace_id: 1001 }, expect: { at_most: 4200.5 } };
  expect([validate({ checks: [check] }), validate({ checks: [{ ...check, windw: '7d' }] })]).toEqual([true, false]);
});

test('it overwrites nothing, and adds no checks to a project', async () => {
  const folder = folderWith({ 'README.md': 'mine', 'checks/budget.yml': 'mine' });
  expect((await lakegate(['init'], { cwd: folder })).stdout).toMatch(/kept +README\.md/);
  expect([read(folder, 'README.md'), read(folder, 'checks/budget.yml')]).toEqual(['mine', 'mine']);
  for (const path of ['checks/library.yml', '.lakegate/checks.schema.json']) rmSync(join(folder, path));
  expect((await lakegate(['init'], { cwd: folder })).stdout.match(/^wrote.*/gm)).toEqual([
    'wrote  .lakegate/checks.schema.json',
  ]);
});

test('a folder that cannot be made is a clear error', async () => {
  const { code, stderr } = await lakegate(['init', 'file/below'], { cwd: folderWith({ file: '' }) });
  expect([code, stderr]).toEqual([2, expect.stringContaining('not_written')]);
});
