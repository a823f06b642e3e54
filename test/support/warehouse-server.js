import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import driver from '@databricks/sql';
import { generate } from 'selfsigned';
import thrift from 'thrift';

export const { TCLIService, TCLIService_types: types } = driver.thrift;
export const TOKEN = 'test-token-0123456789';

const methods = Object.keys(TCLIService.Client.prototype).filter((name) => /^[A-Z]/.test(name));
export const success = { statusCode: types.TStatusCode.SUCCESS_STATUS };
const failure = (errorMessage, sqlState) => ({
  // OpenSession's response must have this even when it fails.
  serverProtocolVersion: types.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V8,
  status: { statusCode: types.TStatusCode.ERROR_STATUS, errorMessage, sqlState },
});

const certificate = await generate([{ name: 'commonName', value: 'localhost' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [
    { name: 'basicConstraints', cA: true },
    {
      name: 'subjectAltName',
      altNames: [
        { type: 2, value: 'localhost' },
        { type: 7, ip: '127.0.0.1' },
      ],
    },
  ],
});

/**
 * A SQL warehouse's front door on loopback: Thrift over HTTPS, with a record of calls and injected faults.
 * `answer(method, request)` gives each Thrift response. `routes` holds handlers of other paths, such as OAuth's.
 */
export async function serveWarehouse(answer) {
  const calls = [];
  const routes = {};
  let faults = [];

  function takeFault({ method, sql }) {
    const fault = faults.find(
      (each) => each.times > 0 && (each.method ?? 'ExecuteStatement') === method && (each.sql?.test(sql) ?? true),
    );
    if (fault) fault.times -= 1;
    return fault ?? {};
  }

  async function respond(call, request, response) {
    calls.push(call);
    const fault = takeFault(call);
    if (fault.error) return failure(fault.error, fault.sqlState);
    if (fault.replaceWith) request.statement = fault.replaceWith;
    await fault.until;
    if (fault.status) response.writeHead(fault.status, fault.headers).end(fault.body);
    else if (fault.drop !== 'before') {
      const result = await answer(call.method, request);
      if (fault.drop !== 'after') return result;
    }
    if (fault.drop) response.destroy();
    return new Promise(() => {});
  }

  const server = createServer({ key: certificate.private, cert: certificate.cert }, async (incoming, response) => {
    const { url, headers } = incoming;
    const body = Buffer.concat(await incoming.toArray());
    if (headers['content-type'] !== 'application/x-thrift') {
      const call = {
        method: incoming.method,
        url,
        headers,
        body: `${body}`,
        form: Object.fromEntries(new URLSearchParams(`${body}`)),
      };
      calls.push(call);
      const [status, json] = routes[url.split('?')[0]]?.(call) ?? [404, {}];
      return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    }
    const handlers = methods.map((method) => [
      method,
      (request) => respond({ method, url, headers, request, sql: request.statement }, request, response),
    ]);
    const output = new thrift.TBufferedTransport(undefined, (bytes) =>
      response.writeHead(200, { 'content-type': 'application/x-thrift' }).end(bytes),
    );
    thrift.TBufferedTransport.receiver((input) =>
      new TCLIService.Processor(Object.fromEntries(handlers)).process(
        new thrift.TBinaryProtocol(input),
        new thrift.TBinaryProtocol(output),
      ),
    )(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const home = mkdtempSync(join(tmpdir(), 'lakegate-warehouse-'));
  writeFileSync(join(home, 'ca.pem'), certificate.cert);
  const host = `https://127.0.0.1:${server.address().port}`;
  return {
    host,
    /** What the binary needs in order to reach this warehouse. */
    env: { HOME: home, DATABRICKS_HOST: host, DATABRICKS_TOKEN: TOKEN, NODE_EXTRA_CA_CERTS: join(home, 'ca.pem') },
    routes,
    calls,
    callsOf: (method) => calls.filter((call) => call.method === method),
    /** The queries received, without the statement that sets up each session. */
    statements: () => calls.flatMap(({ sql }) => (sql && !/^\/\* lakegate \*\/ SET /.test(sql) ? [sql] : [])),
    /**
     * Applies to calls of `method` (by default ExecuteStatement) whose statement matches `sql`, `times` times:
     * `error` and `sqlState` fail the call; `status`, `headers` and `body` answer over HTTP; `drop` cuts the
     * connection `before` or `after` the call takes effect; `replaceWith` runs other SQL; `until` holds the call back.
     */
    inject: (fault) => faults.push({ times: Number.POSITIVE_INFINITY, ...fault }),
    /** Forgets faults and calls. */
    reset() {
      faults = [];
      calls.length = 0;
    },
    async close() {
      server.close().closeAllConnections();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
