import { builtInSources, builtInTables } from '../generated/catalog.ts';
import type { Catalog } from '../model/project.ts';

export const builtInCatalog: Catalog = {
  tables: new Map(builtInTables.map((table) => [table.table, table])),
  sources: new Map(builtInSources.map((source) => [source.source, source])),
};
