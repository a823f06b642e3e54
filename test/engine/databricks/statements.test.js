import { expect, test } from 'vitest';
import { faultOf, mockWarehouse } from '../../support/warehouse-mock.js';
import { types } from '../../support/warehouse-server.js';

const patiently = { timeout: 60_000 };

test('the session is tagged and limited, and results never come from cloud storage', async () => {
  const warehouse = await mockWarehouse();
  await warehouse.engine({ target: { statementTimeoutSeconds: 90 } }).run('SELECT 1');
  const [{ request, headers }] = warehouse.calls;
  expect(request.configuration).toEqual({ QUERY_TAGS: 'lakegate', STATEMENT_TIMEOUT: '90', ansi_mode: 'true' });
  expect(headers['user-agent']).toMatch(/^NodejsDatabricksSqlConnector\/\S+ \(lakegate;/);
  expect(warehouse.callsOf('ExecuteStatement').at(-1).request.canDownloadResult).toBe(false);
});

test('a workspace without query tags runs untagged', async () => {
  const warehouse = await mockWarehouse();
  const error = '[CONFIG_NOT_AVAILABLE.WITHOUT_SUGGESTION] Configuration query_tags is not available.';
  warehouse.inject({ method: 'OpenSession', error, times: 1 });
  await warehouse.engine().run('SELECT 1');
  expect(warehouse.callsOf('OpenSession')[1].request.configuration).not.toHaveProperty('QUERY_TAGS');
});

test('a statement past its time limit is cancelled, and the next one runs', async () => {
  const warehouse = await mockWarehouse();
  const engine = warehouse.engine({ target: { statementTimeoutSeconds: 3, concurrency: 1 } });
  const [error, next] = await Promise.all([faultOf(engine.run('SELECT forever')), engine.run('SELECT 1')]);
  expect(error).toMatchObject({ fault: 'timeout', message: expect.stringContaining('3 s') });
  expect(next.rows).toEqual([['SELECT 1']]);
  await expect.poll(warehouse.running, patiently).toEqual([]);
});

test('no more statements run than allowed; an abort cancels those and drops the queue', async () => {
  const warehouse = await mockWarehouse();
  const engine = warehouse.engine({ target: { concurrency: 2 } });
  const controller = new AbortController();
  const errors = Array.from({ length: 20 }, (_, index) =>
    faultOf(engine.run(`SELECT forever, ${index}`, controller.signal)),
  );
  await expect.poll(() => warehouse.callsOf('GetOperationStatus').length, patiently).toBeGreaterThan(6);
  controller.abort('stop');
  expect(new Set(await Promise.all(errors))).toEqual(new Set(['stop']));
  await engine.close();
  expect(warehouse.statements()).toHaveLength(2);
  expect(warehouse.running()).toEqual([]);
  expect(warehouse.calls.at(-1).method).toBe('CloseSession');
});

test('a statement whose handle arrives after the abort is still cancelled', async () => {
  const warehouse = await mockWarehouse();
  let release;
  warehouse.inject({ sql: /forever/, until: new Promise((resolve) => (release = resolve)) });
  const engine = warehouse.engine();
  const controller = new AbortController();
  const error = faultOf(engine.run('SELECT forever', controller.signal));
  await expect.poll(warehouse.statements, patiently).toHaveLength(1);
  controller.abort('stop');
  expect(await error).toBe('stop');
  const closed = engine.close();
  release();
  await closed;
  expect(warehouse.callsOf('CancelOperation')).toHaveLength(1);
});

test('an abort ends the wait for a starting warehouse', async () => {
  const warehouse = await mockWarehouse();
  warehouse.inject({ method: 'OpenSession', status: 503, headers: { 'retry-after': '3600' } });
  const engine = warehouse.engine();
  const controller = new AbortController();
  const error = faultOf(engine.run('SELECT 1', controller.signal));
  await expect.poll(() => engine.notices, patiently).toHaveLength(1);
  controller.abort('stop');
  expect(await error).toBe('stop');
  await engine.close();
  expect(warehouse.calls).toHaveLength(1);
});

const { ERROR_STATE, TIMEDOUT_STATE, CANCELED_STATE } = types.TOperationState;
const denied = (what) =>
  `[INSUFFICIENT_PERMISSIONS] Insufficient privileges:\nUser does not have ${what}. SQLSTATE: 42501`;

test.each([
  [
    { displayMessage: denied("SELECT on Table 'system.access.audit'") },
    { fault: 'permission', about: { table: 'access.audit' }, message: expect.stringMatching(/: User does .*audit'.$/) },
  ],
  [{ displayMessage: denied("USE SCHEMA on Schema 'system.access'") }, { fault: 'permission', about: {} }],
  [{ errorMessage: 'com.databricks.UnauthorizedAccessException: PERMISSION_DENIED: No' }, { fault: 'permission' }],
  [{ errorMessage: 'Refused', sqlState: '42501' }, { fault: 'permission' }],
  [{ displayMessage: "[NO_SUCH_CATALOG_EXCEPTION] Catalog 'system' was not found." }, { fault: 'missing_table' }],
  [
    { errorMessage: 'io.delta.UnexpectedHttpStatus: 400 System Table query returned too much data.\n\tat io.delta.X' },
    { fault: 'too_much_data', message: expect.stringMatching(/too much data\.$/) },
  ],
  [{ displayMessage: '[QUERY_EXECUTION_TIMEOUT_EXCEEDED] Query execution was cancelled.' }, { fault: 'timeout' }],
  [{ operationState: TIMEDOUT_STATE }, { fault: 'timeout' }],
  [{ operationState: CANCELED_STATE }, { fault: 'statement', message: 'It was cancelled on the warehouse.' }],
])('the failure %j', async (status, expected) => {
  const warehouse = await mockWarehouse(() => ({ status: { operationState: ERROR_STATE, ...status } }));
  expect(await faultOf(warehouse.engine().run('SELECT 1'))).toMatchObject(expected);
  expect(warehouse.statements()).toHaveLength(1);
});
