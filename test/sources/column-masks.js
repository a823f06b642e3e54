import { join } from 'node:path';
import { folderWith } from '../support/cli.js';
import { copyTo, withDuckdb, writeParquet } from '../support/local.js';

const TABLE = { table_catalog: 'main', table_schema: 'hr', table_name: 'people' };
const COLUMN_NAMES = ['email', 'phone', 'address'];

/** Three columns with personal data. `column_masks` lists one, and has only the columns that the reference names. */
export async function writeMaskedAccount() {
  const directory = await writeParquet(folderWith(), {
    'information_schema.tables': [{ ...TABLE, table_type: 'MANAGED' }],
    'information_schema.columns': COLUMN_NAMES.map((column_name) => ({ ...TABLE, column_name })),
    'information_schema.column_tags': COLUMN_NAMES.map((column_name) => ({
      catalog_name: 'main',
      schema_name: 'hr',
      table_name: 'people',
      column_name,
      tag_name: 'pii',
    })),
  });
  const query = "SELECT 'main' AS catalog_name, 'hr' AS schema_name, 'people' AS table_name, 'email' AS column_name";
  await withDuckdb((connection) =>
    copyTo(connection, query, join(directory, 'information_schema/column_masks.parquet')),
  );
  return directory;
}
