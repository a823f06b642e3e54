import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';

test('the sources remove each trap of their tables', async () => {
  const cwd = folderWith({ 'lakegate.yml': 'name: sources\n' });
  const { code, stdout, stderr } = await lakegate(['test', import.meta.dirname], { cwd });
  expect(stdout + stderr).toMatch(/^\d+ tests of \d+ checks: all passed\.$/m);
  expect(code).toBe(0);
});
