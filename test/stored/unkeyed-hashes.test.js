import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handover, run } from '../../dist/index.js';
import { createTables, NAMES, SECRETS } from '../privacy/account.js';
import { AS_OF } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';

// Release 4c740b5 wrote masked.json and shown.json from the same tables. They are never rewritten.
const directory = join(import.meta.dirname, 'unkeyed-hashes');

async function createProject(tables) {
  const project = await writeParquet(folderWith(), tables);
  cpSync(directory, project, { recursive: true });
  return project;
}

test.each([
  ['masked.json', false],
  ['masked.json', true],
  ['shown.json', false],
])('every finding of %s is standing, with showIdentities %s', async (file, showIdentities) => {
  const project = await createProject(createTables());
  const results = await run({ project, asOf: AS_OF, previous: join(project, file), showIdentities });
  expect(results.checks).toHaveLength(9);
  expect(results.checks.filter(({ change }) => change !== 'standing').map(({ id }) => id)).toEqual([]);
  expect([results.previous.resolved, results.exit_code]).toEqual([[], 0]);
});

test.each(['masked.json', 'shown.json'])('resolved findings of %s repeat no name or unkeyed hash', async (file) => {
  const tables = createTables();
  tables['billing.usage'] = tables['billing.usage'].filter(({ usage_metadata }) => usage_metadata.job_id === '1');
  tables['query.history'] = tables['query.history'].filter(({ statement_text }) => statement_text === 'SELECT 1');
  const project = await createProject(tables);
  const { results } = await handover({ project, asOf: AS_OF, previous: join(project, file), out: folderWith() });
  const resolvedChecks = new Set(results.previous.resolved.map(({ check }) => check));
  expect([...resolvedChecks]).toEqual(expect.arrayContaining(['users', 'owners', 'jobs', 'statements', 'errors']));
  const output = JSON.stringify(results);
  expect(output).not.toMatch(NAMES);
  expect(output).not.toMatch(SECRETS);
  const unkeyedPseudonyms = readFileSync(join(directory, 'masked.json'), 'utf8').match(/user-[0-9a-f]{10}/g);
  expect(unkeyedPseudonyms.filter((pseudonym) => output.includes(pseudonym))).toEqual([]);
});
