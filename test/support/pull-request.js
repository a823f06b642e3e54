import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { AS_OF, eachDay, usage } from './account.js';
import { createBundleJob, createDeployedJob, initRepository, mergeTables, writeFiles } from './bundle-account.js';
import { folderWith, lakegate } from './cli.js';

function createTaggedJob(jobId, name, tags) {
  const tables = createDeployedJob(jobId, name);
  return { ...tables, 'billing.usage': tables['billing.usage'].map((row) => ({ ...row, custom_tags: tags })) };
}

/** A day costs 20 USD for `data` (the job `nightly`), 50 USD for `ml` and 1 USD for `base`. */
export const TABLES = mergeTables(createTaggedJob('7', 'nightly', { team: 'data', policy: 'shared' }), {
  'billing.usage': eachDay('2027-01-01', '2027-03-15').map((time) => usage(time, 50, 'ml')),
});

export const writeExport = (tables) =>
  folderWith(
    Object.fromEntries(Object.entries(tables).map(([table, rows]) => [`${table.replace('.', '/')}.jsonl`, rows])),
  );

const exportDirectory = writeExport(TABLES);

export const createConfig = (settings, target) => ({
  'lakegate.yml': stringify({
    name: 'acme',
    targets: { prod: { type: 'files', path: exportDirectory, ...target } },
    ...settings,
  }),
});

export const createBudget = (id, team, limit, settings) => ({
  id,
  metric: 'cost',
  where: team ? { 'tag.team': team } : undefined,
  window: '30d',
  expect: { at_most: limit },
  ...settings,
});

export const createChecks = (...checks) => ({ 'checks/cost.yml': stringify({ checks }) });

export const createBundle = (settings, otherJobs) => ({
  'databricks.yml': stringify({
    bundle: { name: 'acme' },
    resources: { jobs: { nightly: createBundleJob('nightly', { tags: { team: 'data' }, ...settings }), ...otherJobs } },
  }),
});

/** A repository with `baseFiles` on `main`, and `headFiles` in the working tree. A file that is null is absent. */
export function createPullRequest(baseFiles, headFiles) {
  const omitNull = (files) => Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null));
  const directory = initRepository(folderWith(), omitNull({ ...createConfig(), ...createBundle(), ...baseFiles }));
  writeFiles(directory, omitNull(headFiles));
  for (const [path, text] of Object.entries(headFiles)) if (text === null) rmSync(join(directory, path));
  return directory;
}

/** Runs the built binary in `cwd`. `blocks` lists `RULE SUBJECT`, and `changes` has each check's `CHANGE BLOCKING`. */
export async function runGate(cwd, args = ['--base', 'main'], env = {}) {
  const reports = folderWith();
  const flags = ['json', 'junit', 'markdown'].flatMap((format) => [`--${format}`, join(reports, format)]);
  const output = await lakegate(['run', '--as-of', AS_OF, ...flags, ...args], { cwd, env });
  if (!existsSync(join(reports, 'json'))) throw new Error(`Exit code ${output.code}: ${output.stderr}`);
  const [json, junit, markdown] = ['json', 'junit', 'markdown'].map((name) =>
    readFileSync(join(reports, name), 'utf8'),
  );
  const results = JSON.parse(json);
  const { blocks = [], check_changes = [] } = results.pull_request ?? {};
  return {
    ...output,
    junit,
    markdown,
    results,
    resultsPath: join(reports, 'json'),
    blocks: blocks.map(({ rule, subject }) => `${rule} ${subject}`),
    changes: Object.fromEntries(check_changes.map(({ id, change, blocking }) => [id, `${change} ${blocking}`])),
  };
}
