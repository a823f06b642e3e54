import { expect, test } from 'vitest';
import { folderWith } from '../../support/cli.js';
import { faultOf, mockWarehouse } from '../../support/warehouse-mock.js';

const CLIENT = { DATABRICKS_TOKEN: '', DATABRICKS_CLIENT_ID: 'robot', DATABRICKS_CLIENT_SECRET: 'robot-secret' };
const METADATA_PATH = '/.well-known/databricks-config';
const issueToken = () => [200, { access_token: 'issued-token' }];
const getRequestedScopes = (warehouse) => warehouse.callsOf('POST').map(({ form }) => form.scope);
const createProfileHome = ({ host }, fields) => folderWith({ '.databrickscfg': `[dev]\nhost = ${host}\n${fields}\n` });

test.each([
  ['sql', ['sql']],
  ['all-apis', ['sql', 'all-apis']],
])('a secret that is limited to the scope %s signs in', async (assignedScope, expectedScopes) => {
  const warehouse = await mockWarehouse();
  warehouse.routes['/oidc/v1/token'] = ({ form: { scope } }) =>
    scope === assignedScope
      ? issueToken()
      : [403, { error: 'access_denied', error_description: `Scopes '${scope}' are not assigned to the client` }];
  await warehouse.engine({ env: CLIENT }).run('SELECT 1');
  expect(getRequestedScopes(warehouse)).toEqual(expectedScopes);
});

test('the `scopes` of a profile are requested, and never widened', async () => {
  const warehouse = await mockWarehouse();
  warehouse.routes['/oidc/v1/token'] = () => [400, { error: 'invalid_scope' }];
  const HOME = createProfileHome(
    warehouse,
    'client_id = robot\nclient_secret = robot-secret\nscopes = sql, query-history',
  );
  const error = await faultOf(warehouse.engine({ target: { profile: 'dev' }, env: { HOME } }).run('SELECT 1'));
  expect(error.message).toContain('invalid_scope');
  expect(getRequestedScopes(warehouse)).toEqual(['sql query-history']);
});

test.each([
  ['?o=', ({ host }) => ({ env: { DATABRICKS_HOST: `${host}/?o=42` } })],
  ['?w=', ({ host }) => ({ target: { host: `${host}?w=42` } })],
  [
    'the HTTP path',
    () => ({ target: { httpPath: '/sql/1.0/warehouses/abc123?o=42' }, env: { DATABRICKS_WORKSPACE_ID: '7' } }),
  ],
  ['DATABRICKS_WORKSPACE_ID', () => ({ env: { DATABRICKS_WORKSPACE_ID: '42' } })],
  [
    'a profile',
    (warehouse) => ({
      target: { profile: 'dev' },
      env: { HOME: createProfileHome(warehouse, 'token = t\nworkspace_id = 42') },
    }),
  ],
])('the workspace id from %s reaches a unified host', async (_, createOptions) => {
  const warehouse = await mockWarehouse();
  await warehouse.engine(createOptions(warehouse)).run('SELECT 1');
  const routing = warehouse.calls.map(({ url, headers }) => `${url} ${headers['x-databricks-org-id']}`);
  expect(new Set(routing)).toEqual(new Set(['/sql/1.0/warehouses/abc123?o=42 42']));
});

test('the token endpoint of a unified host is discovered, which needs an account id', async () => {
  const warehouse = await mockWarehouse();
  const { host, routes } = warehouse;
  routes[METADATA_PATH] = () => [200, { oidc_endpoint: `${host}/oidc/accounts/{account_id}` }];
  routes['/oidc/accounts/account-1/.well-known/oauth-authorization-server'] = () => [
    200,
    { token_endpoint: `${host}/discovered` },
  ];
  routes['/discovered'] = issueToken;
  await expect(warehouse.engine({ env: CLIENT }).run('SELECT 1')).rejects.toThrow('Set DATABRICKS_ACCOUNT_ID');
  await warehouse.engine({ env: { ...CLIENT, DATABRICKS_ACCOUNT_ID: 'account-1' } }).run('SELECT 1');
  expect(warehouse.callsOf('POST').map(({ url }) => url)).toEqual(['/discovered']);
});

test('a discovered endpoint on another origin receives no request', async () => {
  const [warehouse, otherServer] = [await mockWarehouse(), await mockWarehouse()];
  warehouse.routes[METADATA_PATH] = () => [200, { oidc_endpoint: `${otherServer.host}/oidc` }];
  warehouse.routes['/oidc/v1/token'] = issueToken;
  await warehouse.engine({ env: CLIENT }).run('SELECT 1');
  expect(otherServer.calls).toEqual([]);
});

const ACCOUNT = { DATABRICKS_ACCOUNT_ID: 'account-1' };
const AUDIENCES = { token_federation_default_oidc_audiences: ['from-metadata', 'second'] };

test.each([
  ['DATABRICKS_TOKEN_AUDIENCE', { ...ACCOUNT, DATABRICKS_TOKEN_AUDIENCE: 'configured' }, AUDIENCES, 'configured'],
  ['the host metadata', ACCOUNT, AUDIENCES, 'from-metadata'],
  ['DATABRICKS_ACCOUNT_ID', ACCOUNT, {}, 'account-1'],
  ['the token URL of a workspace host', ACCOUNT, { workspace_id: '42' }, 'HOST/oidc/v1/token'],
])('the OIDC audience comes from %s', async (_, variables, metadata, expected) => {
  const warehouse = await mockWarehouse();
  warehouse.routes[METADATA_PATH] = () => [200, metadata];
  warehouse.routes['/github'] = ({ url }) => [
    200,
    { value: new URL(url, warehouse.host).searchParams.get('audience') },
  ];
  warehouse.routes['/oidc/v1/token'] = issueToken;
  const runner = {
    ACTIONS_ID_TOKEN_REQUEST_URL: `${warehouse.host}/github`,
    ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'runner-token',
  };
  await warehouse.engine({ env: { ...CLIENT, DATABRICKS_CLIENT_SECRET: '', ...runner, ...variables } }).run('SELECT 1');
  expect(warehouse.callsOf('POST')[0].form.subject_token).toBe(expected.replace('HOST', warehouse.host));
});
