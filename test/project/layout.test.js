import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';

const file = (id) => `checks:\n  - { id: ${id}, metric: cost, window: 7d, expect: { at_most: 1 } }\n`;
const planIn = (cwd) => lakegate(['plan', '--target', 'demo'], { cwd });

test('a link to a file that is gone is an error, and not a project with fewer checks', async () => {
  const cwd = folderWith({ 'checks/a.yml': file('a') });
  symlinkSync('gone.yml', join(cwd, 'checks/b.yml'));
  expect(await planIn(cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining('checks/b.yml cannot be read') });
});

test('a linked folder is read once, even where it leads back', async () => {
  const cwd = folderWith({ 'checks/a.yml': file('a'), 'shared/b.yml': file('b') });
  symlinkSync('../shared', join(cwd, 'checks/shared'));
  symlinkSync('../checks', join(cwd, 'shared/back'));
  expect((await planIn(cwd)).stdout).toContain('2 checks planned');
});
