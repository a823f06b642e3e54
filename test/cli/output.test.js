import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { binary, folderWith, lakegate } from '../support/cli.js';

const project = () =>
  folderWith({
    'checks/a.yml': 'checks:\n  - { id: a, metric: cost, window: 7d, expect: { at_most: 1 } }\n',
    'old.json': 'earlier',
  });
const RUN = ['run', '--target', 'demo'];
const onLinux = test.runIf(existsSync('/dev/full'));

async function ended(child) {
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return { code, stderr };
}

test('a report that cannot be written is exit 2, and the others are still written', async () => {
  const cwd = project();
  const { code, stdout, stderr } = await lakegate(
    [...RUN, '--junit', 'old.json/junit.xml', '--markdown', 'checks', '--json', 'new/folder/out.json'],
    { cwd },
  );
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /^error\[not_written\]: old.json\/junit.xml could not be written .*\n\nerror\[not_written\]: checks could not be written .*\n$/,
  );
  expect(stdout).toContain('Failed');
  expect(JSON.parse(readFileSync(join(cwd, 'new/folder/out.json'), 'utf8')).exit_code).toBe(1);
});

test('two reports cannot share a file', async () => {
  expect((await lakegate([...RUN, '--junit', 'a', '--json', './a'], { cwd: project() })).code).toBe(2);
});

onLinux('a write that is cut short leaves the earlier report whole', async () => {
  const cwd = project();
  const limited = spawn(
    'sh',
    ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, binary, ...RUN, '--json', 'old.json'],
    { cwd, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  expect([0, 1]).not.toContain((await ended(limited)).code);
  expect(readFileSync(join(cwd, 'old.json'), 'utf8')).toBe('earlier');
  expect(readdirSync(cwd).sort()).toEqual(['checks', 'old.json']);
});

onLinux('a full disk under a report is exit 2', async () => {
  const { code, stderr } = await lakegate([...RUN, '--json', '/dev/full'], { cwd: project() });
  expect([code, stderr]).toEqual([
    2,
    'error[not_written]: /dev/full could not be written (ENOSPC: no space left on device)\n',
  ]);
});

onLinux('a full disk under standard output is exit 2', async () => {
  const child = spawn(process.execPath, [binary, ...RUN], {
    cwd: project(),
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  expect(await ended(child)).toEqual({
    code: 2,
    stderr: expect.stringMatching(/^error\[output_not_written\].*no space left.*\n$/),
  });
});

test('a closed pipe keeps the verdict and the reports', async () => {
  const cwd = project();
  const child = spawn(process.execPath, [binary, ...RUN, '--json', 'old.json'], { cwd });
  child.stdout.destroy();
  expect(await ended(child)).toEqual({ code: 1, stderr: '' });
  expect(JSON.parse(readFileSync(join(cwd, 'old.json'), 'utf8')).checks).toHaveLength(1);
});

test('a pipe gets no progress, and colour only when it is forced and NO_COLOR is unset', async () => {
  const colours = async (env) => {
    const { stdout, stderr } = await lakegate(RUN, { cwd: project(), env });
    return [stdout.includes('\u001b['), stderr];
  };
  expect(await Promise.all([{}, { FORCE_COLOR: '1' }, { NO_COLOR: '1' }].map(colours))).toEqual([
    [false, ''],
    [true, ''],
    [false, ''],
  ]);
});

test.each([
  [['rnu']],
  [['run', '--nope']],
  [[...RUN, '--as-of', '01/02/2027']],
  [[...RUN, '--var', 'x']],
  [['measure', 'cost', '--where', 'x']],
  [[]],
])('%j is exit 2', async (args) => {
  const { code, stderr } = await lakegate(args, { cwd: project() });
  expect(code).toBe(2);
  expect(stderr).not.toMatch(/\n +at /);
});

test('every command has help with examples, inside 80 columns', async () => {
  const { stdout } = await lakegate(['--help']);
  const commands = Array.from(
    stdout
      .split('Commands:')[1]
      .split('Examples:')[0]
      .matchAll(/^ {2}([a-z-]+)/gm),
    ([, name]) => name,
  ).filter((name) => name !== 'help');
  expect(commands).toHaveLength(17);
  for (const help of await Promise.all(commands.map((command) => lakegate([command, '--help'])))) {
    expect(help.stdout).toContain('Examples:');
    expect(help.stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  }
});
