import { parse } from 'yaml';
import { asJson, readAll, writeGenerated } from '../generated.mjs';

const tables = readAll('schemas/system-tables/*.yml').flatMap(([, text]) => parse(text).tables);
const sources = readAll('templates/sources/*.yml').map(([, text]) => parse(text, { merge: true }));

writeGenerated(
  'catalog',
  `import type { SourceDefinition } from '../model/formats/source.ts';
import type { Table } from '../model/formats/table.ts';
export const builtInTables: readonly Table[] = ${asJson(tables)};
export const builtInSources: readonly SourceDefinition[] = ${asJson(sources)};`,
);
