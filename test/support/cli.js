import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export const repository = join(import.meta.dirname, '../..');
export const binary = join(repository, 'dist/cli.js');

const scratch = mkdtempSync(join(tmpdir(), 'lakegate-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes `{ path: content }` into a new folder, which is removed after the test file. An array becomes JSON Lines. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const text = Array.isArray(content) ? content.map((row) => `${JSON.stringify(row)}\n`).join('') : content;
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Runs the built binary in a bare environment, so that no credentials or CI settings of the host reach it. */
export function lakegate(args, { cwd = scratch, env = {}, input = '' } = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: scratch, ...env }, maxBuffer: 2 ** 28 };
  let child;
  const result = new Promise((resolve) => {
    child = execFile(process.execPath, [binary, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });
  return Object.assign(result, { child });
}
