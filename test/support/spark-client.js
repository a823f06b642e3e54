import thrift from 'thrift';
import { TCLIService, types } from './warehouse-server.js';

/** Binary Thrift to Spark. Sockets stay open until `close`, since Spark ends a session with the socket that opened it. */
export function connectToSpark(port) {
  const connections = [];
  const idle = [];

  function connect() {
    const connection = thrift.createConnection('127.0.0.1', port, {});
    const line = { client: thrift.createClient(TCLIService, connection) };
    connection.on('error', (error) => line.fail(error)).on('close', () => line.fail(new Error('Spark hung up')));
    connections.push(connection);
    return line;
  }

  // A socket carries one call at a time.
  function call(method, request) {
    const line = idle.pop() ?? connect();
    return new Promise((resolve, reject) => {
      line.fail = reject;
      line.client[method](request, (error, response) => {
        idle.push(line);
        return error ? reject(error) : resolve(response);
      });
    });
  }

  async function checked(method, fields) {
    const response = await call(method, new types[`T${method}Req`](fields));
    if (response.status.statusCode === types.TStatusCode.ERROR_STATUS) throw new Error(response.status.errorMessage);
    return response;
  }

  let session;
  /** Gives rows of values as Spark's Thrift server spells them. */
  async function execute(statement, inSession) {
    session ??= checked('OpenSession', { client_protocol: types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10 });
    const sessionHandle = inSession ?? (await session).sessionHandle;
    const { operationHandle } = await checked('ExecuteStatement', { sessionHandle, statement, runAsync: false });
    const { results } = await checked('FetchResults', {
      operationHandle,
      orientation: types.TFetchOrientation.FETCH_NEXT,
      maxRows: 1_000_000,
    });
    await checked('CloseOperation', { operationHandle });
    const columns = (results.columns ?? []).map((column) => {
      const { values, nulls } = Object.values(column).find(Boolean);
      const text = (value) => String(value.buffer?.readBigInt64BE?.(value.offset) ?? value);
      return values.map((value, row) => (nulls[row >> 3] & (1 << (row & 7)) ? null : text(value)));
    });
    return (columns[0] ?? []).map((_, row) => columns.map((column) => column[row]));
  }

  function close() {
    for (const connection of connections) connection.destroy();
  }

  return { call, execute, close };
}
