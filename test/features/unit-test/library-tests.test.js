import { expect, test } from 'vitest';
import { lakegate, repository } from '../../support/cli.js';

test.each([
  ["the library's checks", ['--library']],
  ['the sources', ['test/sources']],
  ['the example of custom sources', ['--project', 'examples/custom-source']],
])('the unit tests of %s pass', async (_, args) => {
  const { code, stdout, stderr } = await lakegate(['test', ...args], { cwd: repository });
  expect(stderr + stdout).toMatch(/^\d+ tests of \d+ checks: all passed\.\n$/);
  expect(code).toBe(0);
});
