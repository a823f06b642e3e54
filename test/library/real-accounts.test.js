import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';
import { AS_OF_TIMES } from '../support/library.js';
import { expectRealAccountResults, REAL_ACCOUNT_CASES } from './real-accounts.js';

test.each(AS_OF_TIMES)('the sources handle each shape of real accounts in the demo as of %s', async (asOf) => {
  const checks = REAL_ACCOUNT_CASES.map(({ check }) => check);
  const cwd = folderWith({ 'lakegate.yml': 'name: accounts\n', 'checks/all.yml': JSON.stringify({ checks }) });
  await lakegate(['run', '--target', 'demo', '--as-of', asOf, '--json', 'results.json'], { cwd });
  expectRealAccountResults(JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8')).checks);
});
