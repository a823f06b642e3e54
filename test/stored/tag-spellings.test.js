import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { AS_OF, billing, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';

// Release 4c740b5 wrote `results.json` from these rows, with one group for each spelling.
const SPEND = { Finance: 150, ML: 200, ml: 120 };

test('findings on capitalised tags in stored results still stand', async () => {
  const rows = Object.entries(SPEND).map(([Team, amount]) =>
    usage('2027-03-12T10:00:00Z', amount, null, { custom_tags: { Team } }),
  );
  const project = await writeParquet(folderWith(), billing(rows));
  cpSync(join(import.meta.dirname, 'tag-spellings'), project, { recursive: true });
  const { checks, exit_code, previous } = await run({ project, asOf: AS_OF, previous: join(project, 'results.json') });
  const [teams, finance] = checks;
  expect(teams.groups.map(({ key, value, change }) => [key['tag.Team'], value, change])).toEqual([
    ['ml', '320', 'standing'],
    ['finance', '150', 'standing'],
    ['base', '7', undefined],
  ]);
  expect([finance.change, previous.resolved, exit_code]).toEqual(['standing', [], 0]);
});
