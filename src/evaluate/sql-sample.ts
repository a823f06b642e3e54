import { isPersonalColumn, markColumnValue } from '../catalog/personal-columns.ts';
import { MAX_SAMPLE_ROWS } from '../model/aggregate-query.ts';
import type { ResultColumn, Rows } from '../model/engine.ts';
import { markPersonal } from '../model/personal.ts';
import type { ColumnOrigins, PlannedMeasurement } from '../model/plan.ts';
import { REDACTED } from '../model/redaction.ts';
import type { CheckResult } from '../results/document.ts';

type Row = Rows['rows'][number];

function createValueMarker(
  { name, kind }: ResultColumn,
  columns: readonly ResultColumn[],
  columnOrigins: ColumnOrigins,
): (value: string, row: Row) => string {
  if (kind !== 'string' && kind !== 'json') return isPersonalColumn(name) && kind === 'number' ? markPersonal : String;
  const isExpression = /\W/.test(name);
  const origins = columnOrigins.get(name.toLowerCase()) ?? (isExpression ? columnOrigins.get('') : undefined) ?? [];
  // The account id is the hash key.
  if ([name.toLowerCase(), ...origins].includes('account_id')) return () => REDACTED;
  // `explode(custom_tags)` and information_schema return one tag per row.
  const keyIndex = columns.findIndex((column) => /^(key|tag_key|tag_name)$/i.test(column.name));
  const isTagValue = keyIndex >= 0 && /^(tag_)?value$/i.test(name);
  return (value, row) => {
    const key = (isTagValue && row[keyIndex]) || '';
    return markColumnValue(name, key ? [...origins, `tags.${key}`] : origins, value);
  };
}

/** The rows of a user's query, with identities marked for masking and free text redacted. */
export function markRows({ columns, rows }: Rows, columnOrigins: ColumnOrigins): (string | null)[][] {
  const markers = columns.map((column) => createValueMarker(column, columns, columnOrigins));
  return rows.map((row) =>
    markers.map((markValue, index) => (row[index] ? markValue(row[index], row) : (row[index] ?? null))),
  );
}

/**
 * The sample rows: failing rows, or the result of a query that has columns other than its value, keys and gap counts.
 */
export function createSqlSample({ queryPlan, by }: PlannedMeasurement, { columns, rows }: Rows): CheckResult['sample'] {
  if (queryPlan.kind === 'metric' || rows.length === 0) return undefined;
  const isSampled = (_: unknown, index: number) => !columns[index]?.name.startsWith('lakegate_');
  const names = columns.map(({ name }) => name).filter(isSampled);
  if (queryPlan.kind === 'sql' && names.length <= by.length + 1 + queryPlan.unpricedColumns.length) return undefined;
  const sampleRows = markRows({ columns, rows: rows.slice(0, MAX_SAMPLE_ROWS) }, queryPlan.columnOrigins);
  return { columns: names, rows: sampleRows.map((row) => row.filter(isSampled)) };
}
