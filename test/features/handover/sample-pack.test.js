import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, repository } from '../../support/cli.js';
import { brokenLinks, filesIn } from './pack.js';

const sample = filesIn(join(repository, 'examples/handover/pack'));

test('the sample pack is what `npm run sample-pack` writes, in any time zone and locale', () => {
  const out = folderWith();
  const env = { ...process.env, TZ: 'Pacific/Kiritimati', LC_ALL: 'de_DE.UTF-8' };
  execFileSync(process.execPath, [join(repository, 'scripts/sample-pack.mjs'), out], { env });
  expect(sample).toEqual(filesIn(out));
});

test('every link in it leads to a file of the pack', () => {
  expect(brokenLinks(sample)).toEqual([]);
});

test('every file in it says that its data is synthetic', () => {
  const silent = Object.keys(sample).filter((path) => !sample[path].includes('synthetic data'));
  expect(silent).toEqual(['.lakegate-pack.json']);
});
