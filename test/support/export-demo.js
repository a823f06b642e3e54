import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { Database } from '../../src/engine/local/database.ts';
import { createDemoDataset } from '../../src/engine/local/demo-dataset.ts';
import { generatedLoader } from '../../src/engine/local/generated-tables.ts';
import { writeTable } from './local.js';

/**
 * Writes every table of the demo, as it stands at `asOf` (milliseconds, or an ISO time), to
 * `<folder>/<schema>/<table>.parquet`, which both a `files` target and Spark read with the catalog's types.
 */
export async function exportDemo(folder, asOf) {
  const database = new Database(folder);
  try {
    const load = generatedLoader(database, createDemoDataset(new Date(asOf).getTime()));
    for (const table of builtInCatalog.tables.values()) {
      if (!table.columns) continue;
      const relation = await load(table);
      await database.use((connection) => writeTable(connection, folder, table, relation));
    }
    return folder;
  } finally {
    await database.close();
  }
}
