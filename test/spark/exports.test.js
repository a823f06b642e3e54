import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { createDemoDataset } from '../../src/engine/local/demo-dataset.ts';
import { folderWith } from '../support/cli.js';
import { exportDemo } from '../support/export-demo.js';
import { withLocalEngine } from '../support/local.js';
import { sparkWarehouse } from '../support/spark.js';

const AS_OF = Date.UTC(2027, 2, 15, 12);
let warehouse;

beforeAll(async () => {
  warehouse = await sparkWarehouse(await exportDemo(folderWith(), AS_OF));
});
afterAll(() => warehouse.close());

describe.each(['billing.usage', 'billing.list_prices', 'access.audit', 'lakeflow.jobs', 'compute.clusters'])(
  '%s',
  (table) => {
    const columns = Object.entries(builtInCatalog.tables.get(table).columns);
    const rowsIn = (data) =>
      withLocalEngine(data, async (run) => {
        const { rows } = await run(`SELECT ${columns.map(([name]) => name)} FROM system.${table}`);
        return rows.map((row) => JSON.stringify(row)).sort();
      });
    let demo;
    beforeAll(async () => {
      demo = await rowsIn(createDemoDataset(AS_OF));
    });

    test("Spark reads the demo's export with the catalog's types", async () => {
      const [types] = await warehouse.sql(
        `SELECT ${columns.map(([name]) => `typeof(${name})`)} FROM system.${table} LIMIT 1`,
      );
      expect(types).toEqual(columns.map(([, type]) => type.toLowerCase()));
    });

    const asText = columns.map(([name, type]) => (type.includes('<') ? `to_json(${name}) AS ${name}` : name));
    const BERLIN = "timeZone 'Europe/Berlin', timestampFormat \"yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX\"";
    test.each([
      ['parquet', '*'],
      [`json OPTIONS (compression 'gzip', ${BERLIN})`, '*'],
      [`csv OPTIONS (header 'true', ${BERLIN})`, asText],
    ])('every value survives as Spark writes it with %s', async (format, list) => {
      const path = folderWith();
      await warehouse.sql(`INSERT OVERWRITE DIRECTORY '${path}/${table.replace('.', '/')}' USING ${format}
      SELECT /*+ REPARTITION(2) */ ${list} FROM system.${table}`);
      const exported = await rowsIn({ kind: 'files', path });
      expect(exported).toHaveLength(demo.length);
      expect(exported.find((row, index) => row !== demo[index])).toBeUndefined();
    });
  },
);
