import { createHash } from 'node:crypto';
import { chmodSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, lakegate } from '../../support/cli.js';
import { faultOf, mockWarehouse } from '../../support/warehouse-mock.js';
import { TOKEN } from '../../support/warehouse-server.js';

/** The environment in which `open` starts a script that records its URL and redirects as a browser would. */
function installBrowser() {
  const script = `#!${process.execPath}
const url = new URL(process.argv.at(-1));
require('node:fs').appendFileSync(__dirname + '/urls', url + '\\n');
const redirect = (query) => fetch(url.searchParams.get('redirect_uri') + '/?' + query);
redirect('state=stale&code=other-code').then(() => redirect('code=granted-code&state=' + url.searchParams.get('state')));`;
  const directory = folderWith({ open: script });
  chmodSync(`${directory}/open`, 0o755);
  return {
    env: { BROWSER: `${directory}/open`, PATH: `${directory}:${process.env.PATH}`, XDG_CURRENT_DESKTOP: 'X-Generic' },
    readUrls: () => readFileSync(`${directory}/urls`, 'utf8').trim().split('\n'),
  };
}

const client = { DATABRICKS_TOKEN: '', DATABRICKS_CLIENT_ID: 'robot', DATABRICKS_CLIENT_SECRET: 'robot-secret' };
const basic = Buffer.from('robot:robot-secret').toString('base64');

async function issuingWarehouse() {
  const warehouse = await mockWarehouse();
  let issued = 0;
  warehouse.routes['/oidc/v1/token'] = () => [
    200,
    { access_token: `issued-token-${++issued}`, expires_in: 3600, refresh_token: 'refresh-token' },
  ];
  return warehouse;
}

const bearers = ({ calls }) => [
  ...new Set(calls.flatMap(({ request, headers }) => (request ? headers.authorization : []))),
];

function moveClockOneHour() {
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => vi.useRealTimers());
}

test('a token goes to the warehouse, and nothing else is called', async () => {
  const warehouse = await mockWarehouse();
  const engine = warehouse.engine({ env: { DATABRICKS_TOKEN: `${TOKEN}\n` } });
  expect(warehouse.calls).toEqual([]);
  await engine.run('SELECT 1');
  await engine.close();
  expect(bearers(warehouse)).toEqual([`Bearer ${TOKEN}`]);
  expect(new Set(warehouse.calls.map(({ url }) => url))).toEqual(new Set(['/sql/1.0/warehouses/abc123']));
});

test('a service principal gets one token for all statements, and a new one when it expires', async () => {
  const warehouse = await issuingWarehouse();
  const engine = warehouse.engine({ env: client });
  await Promise.all([engine.run('SELECT 1'), engine.run('SELECT 2')]);
  expect(warehouse.callsOf('POST')).toMatchObject([
    { headers: { authorization: `Basic ${basic}` }, form: { grant_type: 'client_credentials', scope: 'sql' } },
  ]);
  moveClockOneHour();
  await Promise.all([engine.run('SELECT 3'), engine.run('SELECT 4')]);
  expect(bearers(warehouse)).toEqual(['Bearer issued-token-1', 'Bearer issued-token-2']);
});

test('a busy token endpoint is asked again', async () => {
  const warehouse = await mockWarehouse();
  const answers = [
    [429, {}],
    [200, { access_token: 'second-answer' }],
  ];
  warehouse.routes['/oidc/v1/token'] = () => answers.shift();
  await warehouse.engine({ env: client }).run('SELECT 1');
  expect(bearers(warehouse)).toEqual(['Bearer second-answer']);
});

const gitHub = ({ host }) => ({
  ACTIONS_ID_TOKEN_REQUEST_URL: `${host}/github?api-version=2`,
  ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'runner-token',
});

test.each([
  ['GitHub Actions', gitHub],
  ['a variable', () => ({ DATABRICKS_OIDC_TOKEN: 'identity-token' })],
  ['a named variable', () => ({ DATABRICKS_OIDC_TOKEN_ENV: 'JOB_JWT', JOB_JWT: 'identity-token' })],
  ['a file', () => ({ DATABRICKS_OIDC_TOKEN_FILEPATH: `${folderWith({ jwt: 'identity-token\n' })}/jwt` })],
])('an identity token from %s is exchanged', async (_, variables) => {
  const warehouse = await issuingWarehouse();
  const audience = encodeURIComponent(`${warehouse.host}/oidc/v1/token`);
  warehouse.routes['/github'] = ({ url, headers }) =>
    url === `/github?api-version=2&audience=${audience}` && headers.authorization === 'Bearer runner-token'
      ? [200, { value: 'identity-token' }]
      : [403, {}];
  await warehouse.engine({ env: { ...client, DATABRICKS_CLIENT_SECRET: '', ...variables(warehouse) } }).run('SELECT 1');
  expect(warehouse.callsOf('POST')[0].form).toEqual({
    grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    subject_token: 'identity-token',
    scope: 'all-apis',
    client_id: 'robot',
  });
  expect(bearers(warehouse)).toEqual(['Bearer issued-token-1']);
});

test.skipIf(process.platform === 'win32')('a profile of `databricks auth login` asks the CLI', async () => {
  const warehouse = await mockWarehouse();
  const home = folderWith({
    '.databrickscfg': `[dev]\nhost = ${warehouse.host}\nauth_type = databricks-cli\n`,
    'bin/databricks': `#!/bin/sh\necho '{"access_token": "'"$1-$2$3=$4"'", "expiry": "2999-01-01T00:00:00Z"}'\n`,
  });
  chmodSync(`${home}/bin/databricks`, 0o755);
  const run = (PATH) => warehouse.engine({ target: { profile: 'dev' }, env: { HOME: home, PATH } }).run('SELECT 1');
  await run(`${home}/bin`);
  expect(bearers(warehouse)).toEqual(['Bearer auth-token--profile=dev']);
  await expect(run(home)).rejects.toThrow('`databricks` is not on PATH');
});

test('on a terminal, a person signs in once through the browser', async () => {
  const warehouse = await issuingWarehouse();
  const browser = installBrowser();
  for (const [name, value] of Object.entries(browser.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const engine = warehouse.engine({ env: { DATABRICKS_TOKEN: '' }, interactive: true });
  await engine.run('SELECT 1');
  moveClockOneHour();
  await engine.run('SELECT 2');

  const [signIn, refresh] = warehouse.callsOf('POST').map(({ form }) => form);
  expect(signIn).toMatchObject({ grant_type: 'authorization_code', code: 'granted-code' });
  expect(createHash('sha256').update(signIn.code_verifier).digest('base64url')).toBe(
    new URL(browser.readUrls()[0]).searchParams.get('code_challenge'),
  );
  expect(refresh).toMatchObject({ grant_type: 'refresh_token', refresh_token: 'refresh-token' });
  expect(browser.readUrls()).toHaveLength(1);
  expect(engine.notices[0].message).toContain(`${warehouse.host}/oidc/v1/authorize?`);
});

test('the built binary opens a browser to sign in', async () => {
  const warehouse = await issuingWarehouse();
  const cwd = folderWith({
    'lakegate.yml': 'targets:\n  prod: { type: databricks, warehouse_id: abc123 }\n',
    'tty.cjs': 'process.stdin.isTTY = process.stderr.isTTY = true;',
  });
  const env = { ...warehouse.env, ...installBrowser().env, DATABRICKS_TOKEN: '', NODE_OPTIONS: '--require ./tty.cjs' };
  const { code } = await lakegate(['query', 'SELECT 1'], { cwd, env });
  expect(code).toBe(0);
  expect(bearers(warehouse)).toEqual(['Bearer issued-token-1']);
});

test('with no terminal and no credentials, nothing is called', async () => {
  const warehouse = await mockWarehouse();
  const error = await faultOf(warehouse.engine({ env: { DATABRICKS_TOKEN: '' } }).run('SELECT 1'));
  expect(error).toMatchObject({ fault: 'connection', message: expect.stringContaining('Set DATABRICKS_TOKEN') });
  expect(warehouse.calls).toEqual([]);
});

test.each([
  ['a refusal', {}, { method: 'OpenSession', status: 401, headers: { 'x-thriftserver-error-message': TOKEN } }],
  ['a statement’s error', {}, { sql: /SELECT/, error: `No such user: ${TOKEN}` }],
  ['an issued token’s refusal', client, { method: 'OpenSession', error: 'issued-token-1 is revoked' }],
  ['a token that is no header value', { DATABRICKS_TOKEN: `${TOKEN}\n${TOKEN}` }],
  ['a token in the wrong variable', { DATABRICKS_AUTH_TYPE: TOKEN }],
])('no secret is in the error of %s', async (_, env, fault) => {
  const warehouse = await issuingWarehouse();
  if (fault) warehouse.inject(fault);
  const error = await faultOf(warehouse.engine({ env }).run('SELECT 1'));
  expect(error.message).toContain('[redacted]');
  expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/test-token|issued-token/);
});

test('a refused client secret is named as the cause, and not shown', async () => {
  const warehouse = await mockWarehouse();
  warehouse.routes['/oidc/v1/token'] = () => [401, { error_description: `Bad client robot-secret (${basic})` }];
  const error = await faultOf(warehouse.engine({ env: client }).run('SELECT 1'));
  expect(error.fault).toBe('connection');
  expect(error.message).toMatch(
    /\(oauth-m2m, from the environment; HTTP 401\): Bad client \[redacted] \(\[redacted]\)$/,
  );
  expect(warehouse.callsOf('POST')).toHaveLength(1);
});
