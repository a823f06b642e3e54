import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { connectToSpark } from './spark-client.js';
import { serveWarehouse, types } from './warehouse-server.js';

const STRINGS_AND_COMMENTS = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|--[^\n]*|\/\*.*?\*\//.source;

/**
 * Serves `<folder>/<schema>/<table>.parquet` (or a folder `<table>/` of Parquet files) as `<catalog>.<schema>.<table>`,
 * from Spark, behind what the Databricks driver takes for a SQL warehouse. Spark has no such catalog, so each
 * warehouse's schemas get a prefix of their own, which also keeps test files apart. `timeZone` is a session's default.
 */
export async function sparkWarehouse(folder, options = {}) {
  const { catalog = 'system', timeZone, port = Number(process.env.LAKEGATE_SPARK_PORT) } = options;
  const spark = connectToSpark(port);
  const prefix = `w${randomBytes(5).toString('hex')}_`;
  const tableName = new RegExp(
    `${STRINGS_AND_COMMENTS}|(?<![\\w.\`])\`?${catalog}\`?\\s*\\.\\s*\`?(\\w+)\`?\\s*\\.\\s*\`?(\\w+)\`?`,
    'gis',
  );
  const registered = new Map();
  const schemas = new Set();

  async function register(schema, table) {
    const paths = folder ? [`${table}.parquet`, table].map((name) => resolve(join(folder, schema, name))) : [];
    const path = paths.find(existsSync);
    if (!path) return;
    schemas.add(schema);
    await spark.execute(`CREATE SCHEMA IF NOT EXISTS ${prefix}${schema}`);
    await spark.execute(`CREATE TABLE ${prefix}${schema}.${table} USING parquet LOCATION '${path}'`);
  }

  // A table is registered when a statement first names it, since each costs Spark a job.
  let registering = Promise.resolve();
  async function toSpark(sql) {
    const needed = [];
    const mapped = sql.replace(tableName, (text, schema, table) => {
      if (!schema) return text;
      const name = `${schema}.${table}`.toLowerCase();
      if (!registered.has(name)) {
        registered.set(
          name,
          registering.then(() => register(...name.split('.'))),
        );
        registering = registered.get(name).catch(() => {});
      }
      needed.push(registered.get(name));
      return `${prefix}${name}`;
    });
    await Promise.all(needed);
    return mapped;
  }

  const fromSpark = (message) =>
    message
      ?.replaceAll('`spark_catalog`.', '')
      .replaceAll(`\`${prefix}`, `\`${catalog}\`.\``)
      .replace(new RegExp(`(spark_catalog\\.)?${prefix}`, 'g'), `${catalog}.`);

  async function answer(method, request) {
    if (method === 'OpenSession') request.client_protocol = types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10;
    if (method === 'ExecuteStatement') request.statement = await toSpark(request.statement);
    const response = await spark.call(method, request);
    if (method === 'OpenSession' && timeZone)
      await spark.execute(`SET TIME ZONE '${timeZone}'`, response.sessionHandle);
    if (method === 'GetResultSetMetadata') {
      response.resultFormat = types.TSparkRowSetType.COLUMN_BASED_SET;
      // Spark numbers columns from 0, and Databricks from 1.
      for (const column of response.schema?.columns ?? []) column.position += 1;
    }
    response.errorMessage = fromSpark(response.errorMessage);
    response.status.errorMessage = fromSpark(response.status.errorMessage);
    return response;
  }

  const warehouse = await serveWarehouse(answer);
  return {
    ...warehouse,
    catalog,
    /** The target, as a YAML value. */
    target: `{ type: databricks, warehouse_id: abc123${catalog === 'system' ? '' : `, catalog: ${catalog}`} }`,
    /** Runs any statement on Spark, past lakegate. Gives rows of Spark's own text, or rejects with its message. */
    sql: async (sql) =>
      spark.execute(await toSpark(sql)).catch((error) => Promise.reject(new Error(fromSpark(error.message)))),
    async close() {
      await warehouse.close();
      for (const schema of schemas) await spark.execute(`DROP SCHEMA ${prefix}${schema} CASCADE`);
      spark.close();
    },
  };
}
