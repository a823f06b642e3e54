import { distance } from 'fastest-levenshtein';
import { findDimension } from '../catalog/sources.ts';
import { findTagRule } from '../cost/tags.ts';
import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { Column } from '../model/aggregate-query.ts';
import { formatPeriodLabel, TIME_GRAINS, type TimeGrain } from '../model/calendar.ts';
import { Exact, isDecimal } from '../model/decimal.ts';
import type { SourceDefinition } from '../model/formats/source.ts';
import type { Field } from '../model/plan.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { readTime } from './window.ts';

/** Days are counted from the epoch, which was a Thursday, since a cast to DATE would follow the session's time zone. */
function createTimeField(timeGrain: TimeGrain, time: string): Field {
  const day = `unix_seconds(${time}) DIV 86400`;
  const sql = {
    day,
    week: `(${day} + 3) DIV 7 * 7 - 3`,
    month: `unix_date(trunc(date_from_unix_date(CAST(${day} AS INT)), 'MM'))`,
  }[timeGrain];
  return { name: timeGrain, dimension: {}, keys: [{ sql, type: 'number' }], timeGrain };
}

export function findField(source: SourceDefinition, name: string): Field | undefined {
  const [, head = name, mapKey] = /^([^.]+)\.(.+)$/s.exec(name) ?? [];
  const dimension = findDimension(source, head);
  // A source's own `week` or `month` takes precedence.
  const timeGrain = TIME_GRAINS.find((grain) => grain === name);
  if (timeGrain && source.time && !dimension) return createTimeField(timeGrain, source.time);
  if (!dimension || (dimension.map === undefined) !== (mapKey === undefined)) return undefined;
  const createColumn = (sql: string): Column => ({
    sql,
    type: dimension.type ?? 'string',
    mapKey,
    override: dimension.override,
    lowerCase: dimension.ignore_case,
    personal: dimension.personal,
  });
  const id = dimension.key?.at(-1) ?? dimension.map ?? dimension.sql ?? head;
  // All rows without an object id form one group, regardless of workspace.
  const scope = (dimension.key ?? []).slice(0, -1).map((part) => `CASE WHEN (${id}) IS NOT NULL THEN ${part} END`);
  const keys = [...scope, id];
  return {
    name,
    dimension,
    keys: keys.map(createColumn),
    tagRule: mapKey === undefined ? undefined : findTagRule(source, mapKey),
    label: dimension.label ? createColumn(dimension.label) : undefined,
  };
}

export function readField(
  source: SourceDefinition,
  name: string,
  path: string,
  reportDiagnostic: ReportDiagnostic,
): Field | undefined {
  const field = findField(source, name);
  if (field) return field;
  const key = name.includes('.') ? name.slice(name.indexOf('.') + 1) : 'KEY';
  const listNames = (mapKey: string) => [
    ...Object.keys(source.dimensions ?? {}).map((head) =>
      findDimension(source, head)?.map ? `${head}.${mapKey}` : head,
    ),
    ...(source.time ? TIME_GRAINS : []),
  ];
  return reportDiagnostic(path, 'unknown_dimension', `the source ${source.source} has no dimension ${name}`, {
    hint: formatSuggestion(name, listNames(key), `Use one of: ${listNames('KEY').join(', ')}.`),
  });
}

export function normalizeCase({ dimension }: Field, text: string): string {
  if (dimension.ignore_case) return text.toLowerCase();
  return dimension.upper_case ? text.toUpperCase() : text;
}

/** Normalises a filter value to the dimension's type and letter case. Reports a value that can never match. */
export function readValue(field: Field, text: string, path: string, reportDiagnostic: ReportDiagnostic): string {
  if (field.timeGrain) {
    const date = field.timeGrain === 'month' && /^\d{4}-\d\d$/.test(text) ? `${text}-01` : text;
    return formatPeriodLabel(field.timeGrain, readTime(date, path, reportDiagnostic) ?? 0);
  }
  const { type, known = [], values = type === 'boolean' ? ['true', 'false'] : undefined } = field.dimension;
  const reportBadValue = (hint: string) =>
    reportDiagnostic(path, 'bad_value', `${field.name} is never ${text}`, { hint }) ?? text;
  if (values) {
    return (
      values.find((value) => value.toLowerCase() === text.toLowerCase()) ??
      reportBadValue(`Use one of: ${values.join(', ')}.`)
    );
  }
  if (type === 'number') return isDecimal(text) ? Exact(text).toFixed() : reportBadValue('Write a plain number.');
  const value = normalizeCase(field, text);
  const [suggestion] = known.includes(value) ? [] : known.filter((candidate) => distance(candidate, value) === 1);
  if (suggestion) {
    reportDiagnostic(path, 'unknown_value', `${text} is not a known ${field.name}, and may match nothing`, {
      severity: 'warning',
      hint: `Did you mean ${suggestion}?`,
    });
  }
  return value;
}
