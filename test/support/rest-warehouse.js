import { mockWarehouse } from './warehouse-mock.js';

const ROOT = '/api/2.0/sql';

/**
 * A warehouse that rejects Thrift with `rejection`, and serves the Statement Execution API. Its one statement is PENDING
 * when submitted, and then has the fields of `statement`.
 */
export async function mockRestWarehouse(
  statement,
  rejection = { error: 'Lakehouse/RT is not supported', sqlState: 'KP001' },
) {
  const warehouse = await mockWarehouse();
  warehouse.inject({ method: 'OpenSession', ...rejection });
  Object.assign(warehouse.routes, {
    [`${ROOT}/sessions`]: () => [200, { session_id: 'session-1' }],
    [`${ROOT}/sessions/session-1`]: () => [200, {}],
    [`${ROOT}/statements`]: () => [200, { statement_id: 'statement-1', status: { state: 'PENDING' } }],
    [`${ROOT}/statements/statement-1`]: () => [200, { statement_id: 'statement-1', ...statement }],
    [`${ROOT}/statements/statement-1/cancel`]: () => [200, {}],
  });
  return warehouse;
}
