import { throwDiagnostic } from '../diagnostics/diagnostic.ts';
import type { TableSubject } from '../model/table-reports.ts';

const PART = /(?:`((?:[^`]|``)+)`|([^.`]+))(?:\.(?=.)|$)/gsy;

/** Reads `catalog.schema.table`, in any case and with or without backticks, and where allowed, `.column` after it. */
export function readTableSubject(raw: string, { columns }: { readonly columns: boolean }): TableSubject {
  const text = raw.trim().toLowerCase();
  const matches = [...text.matchAll(PART)];
  const parts = matches.map(([, quoted, plain]) => quoted?.replaceAll('``', '`') ?? plain);
  if (matches.map(([match]) => match).join('') !== text || parts.length < 3 || parts.length > (columns ? 4 : 3)) {
    throwDiagnostic('bad_table_name', `"${raw}" is not the full name of a table${columns ? ' or column' : ''}`, {
      hint: `Write it as catalog.schema.table${columns ? ' or catalog.schema.table.column' : ''}.`,
    });
  }
  return { table: parts.slice(0, 3).join('.'), column: parts[3] };
}
