import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveSettings } from '../../../src/engine/databricks/settings.ts';
import { folderWith } from '../../support/cli.js';
import { faultOf, mockWarehouse } from '../../support/warehouse-mock.js';

const APPLICATION_ID = '2ff814a6-3304-4ab8-85cb-cd0e6f879c1d';
const ENTRA_CLIENT = { ARM_CLIENT_ID: 'robot', ARM_CLIENT_SECRET: 'entra-secret', ARM_TENANT_ID: 'tenant-1' };
const getAuthorization = (warehouse) => warehouse.callsOf('OpenSession')[0].headers.authorization;

test('azure-devops-oidc exchanges the identity token of the job', async () => {
  const [warehouse, devOps] = [await mockWarehouse(), await mockWarehouse()];
  devOps.routes['/acme/project-1/_apis/distributedtask/hubs/build/plans/plan-1/jobs/job-1/oidctoken'] = () => [
    200,
    { oidcToken: 'identity-token' },
  ];
  warehouse.routes['/oidc/v1/token'] = ({ form }) => [200, { access_token: `${form.client_id}+${form.subject_token}` }];
  const env = {
    DATABRICKS_TOKEN: '',
    DATABRICKS_CLIENT_ID: 'robot',
    SYSTEM_TEAMFOUNDATIONCOLLECTIONURI: `${devOps.host}/acme/`,
    SYSTEM_TEAMPROJECTID: 'project-1',
    SYSTEM_HOSTTYPE: 'build',
    SYSTEM_PLANID: 'plan-1',
    SYSTEM_JOBID: 'job-1',
  };
  await warehouse.engine({ env: { ...env, SYSTEM_ACCESSTOKEN: 'job-token' } }).run('SELECT 1');
  expect(devOps.calls).toMatchObject([{ method: 'POST', headers: { authorization: 'Bearer job-token' } }]);
  expect(getAuthorization(warehouse)).toBe('Bearer robot+identity-token');
  const withoutToken = warehouse.engine({ env: { ...env, DATABRICKS_AUTH_TYPE: 'azure-devops-oidc' } });
  await expect(withoutToken.run('SELECT 1')).rejects.toThrow('SYSTEM_ACCESSTOKEN: $(System.AccessToken)');
});

test('azure-client-secret sends the secret only to Entra ID, and redacts it in errors', async () => {
  const [warehouse, entra] = [await mockWarehouse(), await mockWarehouse()];
  const responses = [
    [200, { access_token: 'entra-token', expires_in: 3599 }],
    [401, { error_description: 'AADSTS7000215: Invalid client secret entra-secret' }],
  ];
  entra.routes['/tenant-1/oauth2/v2.0/token'] = () => responses.shift();
  const env = { ...ENTRA_CLIENT, DATABRICKS_AUTH_TYPE: 'azure-client-secret', AZURE_AUTHORITY_HOST: entra.host };
  await warehouse.engine({ env }).run('SELECT 1');
  expect(entra.calls[0].form).toEqual({
    grant_type: 'client_credentials',
    client_id: 'robot',
    client_secret: 'entra-secret',
    scope: `${APPLICATION_ID}/.default`,
  });
  expect(getAuthorization(warehouse)).toBe('Bearer entra-token');
  expect(warehouse.callsOf('POST')).toEqual([]);
  expect((await faultOf(warehouse.engine({ env }).run('SELECT 1'))).message).toMatch(
    /Invalid client secret \[redacted]$/,
  );
});

test.skipIf(process.platform === 'win32')('azure-cli runs `az account get-access-token`', async () => {
  const warehouse = await mockWarehouse();
  const PATH = folderWith({
    az: `#!/bin/sh\n[ "$8" = tenant-1 ] && echo '{"accessToken": "'"$*"'", "expiresOn": "2999-01-01 00:00:00.000000"}'\n`,
  });
  chmodSync(`${PATH}/az`, 0o755);
  const runQuery = (ARM_TENANT_ID) =>
    warehouse.engine({ env: { DATABRICKS_AUTH_TYPE: 'azure-cli', ARM_TENANT_ID, PATH } }).run('SELECT 1');
  await runQuery('tenant-1');
  expect(getAuthorization(warehouse)).toBe(
    `Bearer account get-access-token --resource ${APPLICATION_ID} --output json --tenant tenant-1`,
  );
  await expect(runQuery('tenant-2')).rejects.toThrow('Run: az login --tenant tenant-2');
});

// `resolveSettings` opens no connection.
test.each([
  ['adb-1.2.azuredatabricks.net', {}, 'azure-client-secret'],
  ['adb-1.2.azuredatabricks.net', { DATABRICKS_TOKEN: 't' }, 'pat'],
  ['localhost', {}, 'external-browser'],
])('the ARM_* variables on %s with %j select %s', (host, env, expected) => {
  const settings = resolveSettings(
    { name: 'prod', host, warehouseId: 'abc' },
    { HOME: folderWith(), ...ENTRA_CLIENT, ...env },
  );
  expect(settings.method).toBe(expected);
});
