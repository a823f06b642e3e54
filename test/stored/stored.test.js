import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { AS_OF, billing, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';

// Each folder holds a project and its results as a release wrote them. They are never rewritten.
const releases = readdirSync(import.meta.dirname).filter((name) => name.startsWith('version-'));

test.each(releases)('what was stored with %s opens, and its findings still stand', async (release) => {
  const project = await writeParquet(folderWith(), billing(usage('2027-03-12T10:00:00Z', 150, 'ml')));
  cpSync(join(import.meta.dirname, release), project, { recursive: true });
  const { checks, exit_code } = await run({ project, asOf: AS_OF, previous: join(project, 'results.json') });
  expect(checks.map(({ id, status, change }) => `${id} ${status} ${change}`)).toEqual([
    'teams fail standing',
    'growth fail standing',
    'cost/untagged-share fail standing',
    'rows fail standing',
  ]);
  expect(exit_code).toBe(0);
});
