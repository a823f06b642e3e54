import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { engineOn } from './warehouse-engine.js';
import { serveWarehouse, success, types } from './warehouse-server.js';

const { TOperationState: State, TTypeId, TSparkRowSetType } = types;

const identifier = () => ({ guid: randomBytes(16), secret: randomBytes(16) });

/** Result metadata for `[name, type]` pairs, such as `['total', 'DECIMAL']`. */
export const schemaOf = (columns) => ({
  columns: columns.map(([columnName, type], index) => ({
    columnName,
    position: index + 1,
    typeDesc: { types: [{ primitiveEntry: { type: TTypeId[`${type}_TYPE`] } }] },
  })),
});

/** A column-based result of one string column, a chunk for each list. */
export const stringChunks = (...chunks) => ({
  metadata: { schema: schemaOf([['text', 'STRING']]), resultFormat: TSparkRowSetType.COLUMN_BASED_SET },
  chunks: [...chunks, []].map((values) => ({ columns: [{ stringVal: { values, nulls: Buffer.alloc(1) } }] })),
});

/**
 * A warehouse without Spark, closed after the test. `resultOf(sql)` gives `{ metadata, chunks }`, with `direct` to send
 * the first chunk along with the handle as Databricks does, or `{ status }` for a statement that runs on or fails.
 * By default a query returns its own text, and `SELECT forever` runs until it is cancelled.
 */
export async function mockWarehouse(resultOf = echo) {
  const operations = new Map();
  const find = ({ operationHandle }) => operations.get(operationHandle.operationId.guid.toString('hex'));

  const handlers = {
    OpenSession: () => ({
      serverProtocolVersion: types.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V8,
      sessionHandle: { sessionId: identifier() },
    }),
    ExecuteStatement({ statement }) {
      const operation = {
        statement,
        fetched: 0,
        ...(statement.includes('SET TIME ZONE') ? echo : resultOf)(statement),
      };
      const operationHandle = { operationId: identifier(), operationType: 0, hasResultSet: true };
      operations.set(operationHandle.operationId.guid.toString('hex'), operation);
      const direct = (method) => ({ status: success, ...handlers[method]({ operationHandle }) });
      const directResults = operation.direct && {
        operationStatus: direct('GetOperationStatus'),
        resultSetMetadata: direct('GetResultSetMetadata'),
        resultSet: direct('FetchResults'),
        closeOperation: operation.chunks.length === 1 ? { status: success } : undefined,
      };
      return { operationHandle, directResults };
    },
    GetOperationStatus: (request) => find(request).status ?? { operationState: State.FINISHED_STATE },
    GetResultSetMetadata: (request) => find(request).metadata,
    FetchResults(request) {
      const operation = find(request);
      const chunk = operation.chunks[operation.fetched++];
      const hasMoreRows = !chunk.columns && operation.fetched < operation.chunks.length;
      return { hasMoreRows, results: { startRowOffset: 0, rows: [], ...chunk } };
    },
    CancelOperation(request) {
      find(request).status = { operationState: State.CANCELED_STATE };
    },
  };

  const warehouse = await serveWarehouse(
    (method, request) => new types[`T${method}Resp`]({ status: success, ...handlers[method]?.(request) }),
  );
  const engines = [];
  onTestFinished(async () => {
    await Promise.all(engines.map((engine) => engine.close()));
    await warehouse.close();
  });
  return {
    ...warehouse,
    engine(options) {
      engines.push(engineOn(warehouse, options));
      return engines.at(-1);
    },
    running: () =>
      [...operations.values()]
        .filter(({ status }) => status?.operationState === State.RUNNING_STATE)
        .map(({ statement }) => statement),
  };
}

const echo = (sql) =>
  sql.includes('forever') ? { status: { operationState: State.RUNNING_STATE } } : stringChunks([sql]);

/** The error that a run rejects with. */
export const faultOf = (run) =>
  run.then(
    () => Promise.reject(new Error('The run succeeded')),
    (error) => error,
  );
