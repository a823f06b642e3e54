import { expect, test } from 'vitest';
import { resolveSettings } from '../../../src/engine/databricks/settings.ts';
import { folderWith } from '../../support/cli.js';

// Nothing here connects: the hosts only tell the sources apart.
const [A, B, C] = ['localhost:1', 'localhost:2', 'localhost:3'];

const config = `\uFEFF; written by the Databricks CLI\r
[DEFAULT]\r
host = https://${A}/\r
token = default-token\r
\r
[adb-12.3]\r
host = ${B}\r
client_id = robot\r
client_secret = robot-secret\r
warehouse_id = fromprofile\r
[one]\r
host = https://${C}\r
auth_type = databricks-cli\r
[two]\r
host = https://${C}/?o=1\r
token = second-token\r
[hostless]\r
token = stray-token\r
`;
const HOME = folderWith({
  '.databrickscfg': config,
  'other.cfg': `[__settings__]\ndefault_profile = x\n[x]\nhost=${C}`,
});

const resolve = (target, env) => resolveSettings({ name: 'prod', warehouseId: 'abc', ...target }, { HOME, ...env });
const withToken = { DATABRICKS_HOST: B, DATABRICKS_TOKEN: 'env-token' };

test.each([
  ['nothing set', {}, {}, [A, 'pat', 'profile DEFAULT']],
  ['empty variables', {}, { DATABRICKS_HOST: '', DATABRICKS_TOKEN: ' ' }, [A, 'pat', 'profile DEFAULT']],
  ['variables over the default profile', {}, withToken, [B, 'pat', 'the environment']],
  ['the target’s profile over variables', { profile: 'two' }, withToken, [C, 'pat', 'profile two']],
  ['a profile with dots', {}, { DATABRICKS_CONFIG_PROFILE: 'adb-12.3' }, [B, 'oauth-m2m', 'profile adb-12.3']],
  ['the profile of the target’s host', { host: B }, {}, [B, 'oauth-m2m', 'profile adb-12.3']],
  ['the profile of DATABRICKS_HOST', {}, { DATABRICKS_HOST: B }, [B, 'oauth-m2m', 'profile adb-12.3']],
  ['a host that no profile has', { host: 'localhost:4' }, {}, ['localhost:4', 'external-browser', 'the environment']],
  ['the target’s host, a token alone', { host: C }, { DATABRICKS_TOKEN: 't' }, [C, 'pat', 'the environment']],
  ['another file', {}, { DATABRICKS_CONFIG_FILE: '~/other.cfg' }, [C, 'external-browser', 'profile x']],
  [
    'a chosen type among two',
    {},
    { ...withToken, DATABRICKS_CLIENT_ID: 'i', DATABRICKS_CLIENT_SECRET: 's', DATABRICKS_AUTH_TYPE: 'oauth-m2m' },
    [B, 'oauth-m2m', 'the environment'],
  ],
])('credentials: %s', (_, target, env, expected) => {
  const { host, method, source } = resolve(target, env);
  expect([host.host, method, source]).toEqual(expected);
});

test.each([
  ['a token with no host', {}, { DATABRICKS_TOKEN: 't' }, 'Target prod has no host'],
  ['variables for another host', { host: A }, withToken, `is on ${A}, but the environment is set up for ${B}`],
  ['a profile for another host', { host: A, profile: 'two' }, {}, `but profile two is set up for ${C}`],
  ['a profile’s token and DATABRICKS_HOST', { profile: 'hostless' }, { DATABRICKS_HOST: A }, 'names a host'],
  ['a profile beside a token', {}, { DATABRICKS_CONFIG_PROFILE: 'one', DATABRICKS_TOKEN: 't' }, 'Unset one'],
  ['two profiles of one host', { host: C }, {}, 'Profiles one, two in'],
  ['a misspelt profile', { profile: 'tow' }, {}, 'It has: DEFAULT, one, two, hostless, adb-12.3.'],
  ['a missing file', {}, { DATABRICKS_CONFIG_FILE: `${HOME}/absent` }, 'absent (ENOENT)'],
  ['a token and a client', {}, { ...withToken, DATABRICKS_CLIENT_ID: 'i' }, 'both a token and an OAuth client'],
  ['a client with no secret', { host: A }, { DATABRICKS_CLIENT_ID: 'i' }, '(DATABRICKS_CLIENT_SECRET)'],
  ['an unknown auth type', { host: A }, { DATABRICKS_AUTH_TYPE: 'basic' }, 'is not one of pat, oauth-m2m'],
  ['plain HTTP', { host: `http://${A}` }, {}, 'must use https://'],
  ['a password in the host', { host: `https://me:secret@${A}` }, {}, 'must not hold a user name or password'],
  ['no warehouse', { warehouseId: undefined }, {}, 'names no warehouse'],
  ['a warehouse’s name', { warehouseId: 'Starter Warehouse' }, {}, 'neither a warehouse id nor an HTTP path'],
])('refuses %s', (_, target, env, message) => {
  expect(() => resolve(target, env)).toThrow(
    expect.objectContaining({ fault: 'connection', message: expect.stringContaining(message) }),
  );
});

test.each(['localhost', 'https://localhost/', 'HTTPS://LocalHost:443', 'localhost/sql/editor?o=12#x', ' localhost\n'])(
  'reads the host %j',
  (DATABRICKS_HOST) => expect(resolve({}, { ...withToken, DATABRICKS_HOST }).host.href).toBe('https://localhost/'),
);

test.each([
  [{ warehouseId: 'abc' }, { DATABRICKS_HTTP_PATH: '/sql/1.0/warehouses/env' }, '/sql/1.0/warehouses/abc'],
  [{ httpPath: 'sql/1.0/endpoints/abc?o=12' }, {}, '/sql/1.0/endpoints/abc?o=12'],
  [{ warehouseId: '/sql/1.0/warehouses/abc' }, {}, '/sql/1.0/warehouses/abc'],
  [{}, { DATABRICKS_WAREHOUSE_ID: 'env' }, '/sql/1.0/warehouses/env'],
  [{}, { DATABRICKS_HTTP_PATH: '/sql/1.0/warehouses/env' }, '/sql/1.0/warehouses/env'],
  [{ profile: 'adb-12.3' }, {}, '/sql/1.0/warehouses/fromprofile'],
])('finds the warehouse in %j or %j', (target, env, path) => {
  expect(resolve({ warehouseId: undefined, ...target }, env).httpPath).toBe(path);
});
