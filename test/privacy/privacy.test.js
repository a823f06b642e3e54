import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accountsOn, onFiles } from '../support/account.js';
import { createTables, NAMES, SECRETS } from './account.js';

const createBreach = (dimension, metric = 'cost') =>
  `  - { id: by-${dimension}, metric: ${metric}, by: [${dimension}], window: 7d, expect: { at_most: 0 } }\n`;
const createRowCheck = (id, sql, by) =>
  `  - ${JSON.stringify({ id, failing_rows: sql, by, window: '7d', expect: { equals: 0 } })}\n`;
const listLabels = ({ groups }) => groups.map(({ key }) => Object.values(key).join());
const getFingerprints = ({ groups }) => groups.map(({ fingerprint }) => fingerprint);
const removeHashes = (text) => text.replace(/user-[0-9a-f]{10}/g, 'USER').replace(/[0-9a-f]{16}/g, 'HASH');

const JOBS = ["Analyst van One's Cluster", 'dev_analyst_two_scoring'].map((name, index) => ({
  workspace_id: '1',
  job_id: String(index + 3),
  name,
  change_time: '2027-01-01T00:00:00Z',
}));
const FAILED = "FROM system.query.history WHERE execution_status = 'FAILED'";
const CHECKS = [
  ...['job', 'user', 'tag.Owner', 'tag.dev'].map((dimension) => createBreach(dimension)),
  createBreach('statement', 'query_count'),
  createRowCheck('events', "SELECT * FROM system.access.audit WHERE action_name = 'runCommand'"),
  createRowCheck('aliases', `SELECT statement_text AS a, error_message AS b, account_id AS c ${FAILED}`, ['b']),
  createRowCheck('tags', "SELECT custom_tags, custom_tags['dev'] AS a, usage_metadata FROM system.billing.usage"),
  createRowCheck(
    'exploded',
    'SELECT key, value FROM system.billing.usage LATERAL VIEW explode(custom_tags) AS key, value',
  ),
  createRowCheck('cast', `SELECT CAST(statement_text AS INT) AS a ${FAILED}`),
  `  - id: waived
    metric: cost
    where: { job: ["Analyst van One's Cluster", dev_analyst_two_scoring], tag.dev: analyst_two }
    by: [job]
    window: 7d
    expect: { at_most: 0 }
    waivers: [{ match: { job: dev_analyst_two_scoring }, until: 2027-04-01, reason: dev_analyst_two_scoring is retired }]\n`,
].join('');

const account = accountsOn(onFiles);

test('reports, logs and the pack contain no name, literal, token or account id', () =>
  account({ ...createTables(), 'lakeflow.jobs': JOBS }, async ({ run, command }) => {
    const { stdout, stderr, read, by } = await run(CHECKS, { args: ['--debug'] });
    const pack = await command(['handover', '--out', 'pack', '--tags', 'Owner'], { checks: CHECKS });
    const packFiles = readdirSync(join(pack.cwd, 'pack'), { recursive: true }).filter((path) => /\.\w+$/.test(path));
    const outputs = [stdout, stderr, ...['out.json', 'out.xml', 'out.md'].map(read)];
    for (const text of [...outputs, ...packFiles.map((path) => pack.read(`pack/${path}`))]) {
      expect(text).not.toMatch(NAMES);
      expect(text).not.toMatch(SECRETS);
      expect(text).not.toMatch(/[\uFDD0-\uFDD5]/);
    }
    const jobs = listLabels(by['by-job']);
    expect(jobs.map(removeHashes)).toEqual(['[dev USER] etl', '[dev USER] etl', "USER's Cluster", 'dev_USER_scoring']);
    expect(jobs[0]).not.toBe(jobs[1]);
    expect(by.waived.status).toBe('waived');
    expect(by.cast.status).toBe('error');
    expect(by.aliases.sample.rows[0]).toEqual([
      'CREATE CONNECTION pg OPTIONS (password ?)',
      "The server doesn't accept ?",
      '[redacted]',
    ]);
    const errors = listLabels(by.aliases);
    expect(errors.map(removeHashes)).toEqual(Array(2).fill("The server doesn't accept ? (HASH)"));
    expect(errors[0]).not.toBe(errors[1]);
  }));

test('--show-identities shows names but no secret, and non_personal_tags shows a tag', () =>
  account(createTables(), async ({ run }) => {
    const shown = (await run(CHECKS, { args: ['--show-identities'] })).read('out.json');
    expect(shown).toContain('[dev analyst_one] etl');
    expect(shown).not.toMatch(SECRETS);
    const { by } = await run(CHECKS, { config: { non_personal_tags: ['DEV'] } });
    expect(listLabels(by['by-tag.dev'])).toContain('analyst_two');
    expect(by.tags.sample.rows.join()).not.toMatch(/analyst one/i);
    expect(listLabels(by['by-tag.Owner']).join()).not.toMatch(NAMES);
  }));

test('the hash key depends on the account or LAKEGATE_HASH_KEY, and not on the selection or the machine', async () => {
  const checks = `${createBreach('user')}  - { id: tables, metric: table_count, by: [owner], expect: { at_least: 0 } }\n`;
  const env = { LAKEGATE_HASH_KEY: 'a key that the test sets' };
  const [all, selected, overridden] = await account(createTables(), async ({ run }) => [
    await run(checks),
    await run(checks, { args: ['--select', 'tables'], env: { HOME: '/nonexistent' } }),
    await run(checks, { env }),
  ]);
  const [other, otherOverridden] = await account(createTables('another-account'), async ({ run }) => [
    await run(checks),
    await run(checks, { env }),
  ]);
  const getHashes = ({ by }) => [...listLabels(by.tables), ...getFingerprints(by.tables)];
  expect(listLabels(all.by['by-user'])).toContain(listLabels(all.by.tables)[0]);
  expect(getHashes(selected)).toEqual(getHashes(all));
  expect(getHashes(otherOverridden)).toEqual(getHashes(overridden));
  expect(new Set([all, overridden, other].flatMap(getHashes)).size).toBe(6);
  // The probe and the aggregate.
  expect(selected.results.statements).toBe(2);
});

test('without an account id, hashes are stable on one machine, and other groups match on any', () =>
  account(createTables(null), async ({ run, command }) => {
    const checks = createBreach('user') + createBreach('job');
    const first = await run(checks);
    const args = ['--previous', join(first.cwd, 'out.json')];
    const listChanges = ({ results }) => results.checks.map(({ change }) => change);
    expect(listChanges(await run(checks, { args }))).toEqual(['standing', 'standing']);
    const env = { XDG_STATE_HOME: (await command(['--version'])).cwd };
    expect(listChanges(await run(checks, { args, env }))).toEqual(['new', 'standing']);
  }));

test.each([
  [['measure', 'cost', '--by', 'user,job', '--window', '7d']],
  [
    [
      'query',
      'SELECT user_identity.email AS a, request_params, account_id FROM system.access.audit',
      '--format',
      'csv',
    ],
  ],
  [['suggest', '--by', 'tag.dev']],
])('%j masks its rows if CI is not empty', ([...args]) =>
  account(createTables(), async ({ command }) => {
    const getOutput = async (CI, ...flags) => (await command([...args, ...flags], { env: { CI } })).stdout;
    const masked = await getOutput('true');
    expect(masked).toMatch(/user-[0-9a-f]{10}/);
    expect(masked).not.toMatch(NAMES);
    expect(masked).not.toMatch(SECRETS);
    expect(await getOutput('')).toMatch(NAMES);
    expect(await getOutput('true', '--show-identities')).toMatch(NAMES);
  }),
);
