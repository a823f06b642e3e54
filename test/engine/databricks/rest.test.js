import { expect, test, vi } from 'vitest';
import { mockRestWarehouse } from '../../support/rest-warehouse.js';
import { faultOf } from '../../support/warehouse-mock.js';
import { TOKEN } from '../../support/warehouse-server.js';

const createResult = (typeNames, result, manifest) => ({
  status: { state: 'SUCCEEDED' },
  manifest: { schema: { columns: typeNames.map((type_name) => ({ name: type_name, type_name })) }, ...manifest },
  result,
});

test.each([
  ['SQLSTATE KP001', undefined],
  [
    'HTTP 400',
    { status: 400, headers: { 'x-thriftserver-error-message': 'Lakehouse/RT is not supported for Thrift protocol.' } },
  ],
])('a warehouse that rejects Thrift with %s is queried through the Statement Execution API', async (_, rejection) => {
  const firstRow = [
    '9007199254740993',
    '12345678901234567890.120000',
    '2027-03-20T06:05:00.120Z',
    '1.0E10',
    'AP8=',
    '',
  ];
  const typeNames = ['LONG', 'DECIMAL', 'TIMESTAMP', 'DOUBLE', 'BINARY', 'STRING'];
  const warehouse = await mockRestWarehouse(
    createResult(typeNames, { data_array: [firstRow], next_chunk_index: 1 }, { total_row_count: 2 }),
    rejection,
  );
  const nullRow = typeNames.map(() => null);
  warehouse.routes['/api/2.0/sql/statements/statement-1/result/chunks/1'] = () => [200, { data_array: [nullRow] }];
  const engine = warehouse.engine({ env: { DATABRICKS_WORKSPACE_ID: '42' } });
  const { columns, rows } = await engine.run('SELECT 1');
  await engine.close();

  expect(columns.map(({ kind }) => kind)).toEqual(['number', 'number', 'timestamp', 'number', 'string', 'string']);
  expect(rows).toEqual([
    ['9007199254740993', '12345678901234567890.12', '2027-03-20T06:05:00.12Z', '10000000000', '00FF', ''],
    nullRow,
  ]);
  const [session, statement] = warehouse.callsOf('POST');
  expect(JSON.parse(session.body)).toMatchObject({
    warehouse_id: 'abc123',
    session_confs: { ansi_mode: 'true', timezone: 'UTC' },
  });
  expect(JSON.parse(statement.body)).toMatchObject({ session_id: 'session-1', statement: 'SELECT 1' });
  expect(statement.headers).toMatchObject({ authorization: `Bearer ${TOKEN}`, 'x-databricks-workspace-id': '42' });
  expect(warehouse.callsOf('OpenSession')).toHaveLength(1);
  expect(warehouse.callsOf('DELETE')).toHaveLength(1);
});

test.each([
  ['a truncated result', createResult(['INT'], { data_array: [['1']] }, { truncated: true }), 'statement'],
  ['a result with missing rows', createResult(['INT'], { data_array: [['1']] }, { total_row_count: 2 }), 'statement'],
  ['a response with no status', {}, 'statement'],
  ['a missing grant', { status: { state: 'FAILED', sql_state: '42501', error: { message: 'Denied' } } }, 'permission'],
])('%s is an error', async (_, statement, fault) => {
  const warehouse = await mockRestWarehouse(statement);
  expect((await faultOf(warehouse.engine().run('SELECT 1'))).fault).toBe(fault);
});

test('an aborted statement is cancelled', async () => {
  const warehouse = await mockRestWarehouse({ status: { state: 'RUNNING' } });
  const [engine, controller] = [warehouse.engine(), new AbortController()];
  const failure = faultOf(engine.run('SELECT 1', controller.signal));
  await vi.waitUntil(() => warehouse.callsOf('GET').length > 0, { timeout: 20_000 });
  controller.abort();
  await failure;
  await engine.close();
  expect(warehouse.callsOf('POST').at(-1).url).toBe('/api/2.0/sql/statements/statement-1/cancel');
});
