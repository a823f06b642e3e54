import { expect, test } from 'vitest';
import { faultOf, mockWarehouse } from '../../support/warehouse-mock.js';

const CLOSED_SESSION =
  'requirement failed: Session handle: SessionHandle [01ef] has not been initialized or had already closed.';

test.each([
  [CLOSED_SESSION, /SET TIME ZONE/],
  [CLOSED_SESSION, /SELECT 1/],
  ['The SparkContext is not fully initialized yet.', /SET TIME ZONE/],
  ['The warehouse is not ready to accept connections.', /SELECT 1/],
  ["Couldn't create directory /local_disk0/tmp/01ef_resources", /SET TIME ZONE/],
  ['Invalid SessionHandle: SessionHandle [01ef]', /SET TIME ZONE/],
])('"%s" in response to %s is retried on a new session', async (error, sql) => {
  const warehouse = await mockWarehouse();
  warehouse.inject({ sql, error, times: 3 });
  const engine = warehouse.engine();
  const results = await Promise.all([engine.run('SELECT 1'), engine.run('SELECT 2')]);
  await engine.close();
  expect(results.map(({ rows }) => rows)).toEqual([[['SELECT 1']], [['SELECT 2']]]);
  expect(warehouse.callsOf('OpenSession')).toHaveLength(4);
  expect(warehouse.callsOf('CloseSession')).toHaveLength(4);
  expect(engine.notices).toEqual([{ kind: 'waiting', message: expect.stringContaining('starting') }]);
});

test.each([/SET TIME ZONE/, /SELECT/])('a warehouse that always rejects %s fails at statement_timeout', async (sql) => {
  const warehouse = await mockWarehouse();
  warehouse.inject({ sql, error: CLOSED_SESSION });
  const engine = warehouse.engine({ target: { statementTimeoutSeconds: 1 } });
  const expected = { fault: 'connection', message: expect.stringContaining('was not ready in 1 s') };
  expect(await faultOf(engine.run('SELECT 1'))).toMatchObject(expected);
  expect(await faultOf(engine.run('SELECT 2'))).toMatchObject(expected);
  expect(warehouse.statements()).not.toContain('SELECT 2');
});

test('an error that quotes a startup message from the data is not retried', async () => {
  const warehouse = await mockWarehouse();
  warehouse.inject({
    sql: /SELECT/,
    error: "[CAST_INVALID_INPUT] The value 'job is not fully initialized yet' cannot be cast",
  });
  expect((await faultOf(warehouse.engine().run('SELECT 1'))).fault).toBe('statement');
  expect(warehouse.statements()).toHaveLength(1);
});
