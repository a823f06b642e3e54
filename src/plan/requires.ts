import { getSchemaName } from '../catalog/tables.ts';
import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { Check } from '../model/check.ts';
import type { Table } from '../model/formats/table.ts';
import type { Catalog } from '../model/project.ts';
import type { ReportDiagnostic } from './diagnostics.ts';

/** Validates `requires` against `tables`, and returns one table to probe for each additional schema. */
export function planRequires(
  check: Check,
  tables: readonly Table[],
  catalog: Catalog,
  reportDiagnostic: ReportDiagnostic,
): Table[] {
  if (!check.requires) return [];
  const listed = check.requires.map((name) => name.toLowerCase().replace(/^system\./, ''));
  const read = [...new Set(tables.map(getSchemaName))];
  const unlisted = read.filter((schema) => !listed.includes(schema));
  if (unlisted.length > 0) {
    reportDiagnostic('requires', 'requires_incomplete', `${check.id} also reads ${unlisted.join(' and ')}`, {
      hint: `Write requires: [${[...listed, ...unlisted].join(', ')}], or leave the key out.`,
    });
  }
  const known = [...catalog.tables.values()];
  return listed.flatMap((schema, index) => {
    if (read.includes(schema)) return [];
    const inSchema = known.find((table) => getSchemaName(table) === schema && !table.table.endsWith('*'));
    if (inSchema) return [inSchema];
    reportDiagnostic(`requires/${index}`, 'unknown_schema', `the catalog has no table in a schema ${schema}`, {
      hint: formatSuggestion(schema, [...new Set(known.map(getSchemaName))]),
    });
    return [];
  });
}
