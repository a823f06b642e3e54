import { throwDiagnostic } from '../diagnostics/diagnostic.ts';
import type { Measurement } from '../evaluate/measurement.ts';
import { formatValueSuggestions } from '../evaluate/rules/nearest-values.ts';
import type { RawWindow } from '../model/check.ts';
import type { Rows } from '../model/engine.ts';
import { EngineError } from '../model/engine.ts';
import { formatCount } from '../model/format-value.ts';
import type { TableReport, TableSubject } from '../model/table-reports.ts';
import { MAX_REPORT_ROWS } from '../model/table-reports.ts';
import type { Interval } from '../model/time.ts';
import { formatReadableTime } from '../model/time.ts';
import type { MeasureRequest } from '../plan/plan-measurement.ts';
import type { CommandReport } from '../report/table-report.ts';
import type { ResultWindow } from '../results/document.ts';
import { measureMetrics } from './measure-metrics.ts';
import type { SessionOptions } from './options.ts';
import { describeSession } from './results-document.ts';
import type { Session } from './session.ts';

export interface TableReportOptions extends SessionOptions {
  /** The default is 30 days. */
  readonly window?: RawWindow;
}

export type ReportGap = TableReport['gaps'][number];

/** Measures the log behind a report, so that the report gets the retention validation and the evidence of a check. */
export async function measureLog(
  session: Session,
  request: MeasureRequest,
): Promise<Measurement & { interval: Interval }> {
  const [measurement] = await measureMetrics(session, [request]);
  const { failure, issue, interval } = measurement;
  if (failure && !issue) throw new EngineError('statement', failure.message);
  return { ...measurement, interval: interval as Interval };
}

/** The measurement's issue as a gap of a report, without the advice that applies only to a check. */
export function getReportGaps({ issue }: Measurement): ReportGap[] {
  if (!issue) return [];
  const { reason, message, table, earliestRow } = issue;
  if (earliestRow === undefined) return [{ reason, message }];
  const bound = earliestRow === null ? '' : ` before ${formatReadableTime(earliestRow)}`;
  const causes = 'Its schema may have been enabled recently, or its rows may be kept or exported for less time.';
  return [{ reason, message: `No rows are visible in ${table}${bound}, so the window is not covered. ${causes}` }];
}

/** Executes `sql`, which must have a `LIMIT` above `MAX_REPORT_ROWS`, and throws if the result was truncated. */
export async function fetchAllRows({ connection }: Session, sql: string): Promise<Rows> {
  const result = await connection.execute(sql);
  if (result.rows.length <= MAX_REPORT_ROWS) return result;
  return throwDiagnostic('too_many_rows', `the result has more than ${formatCount(MAX_REPORT_ROWS, 'row')}`, {
    hint: 'Use a shorter --window.',
  });
}

/** For a subject that is not in the log `logName`: an `unknown_object` gap, unless information_schema lists it. */
export async function findUnknownSubjectGap(
  session: Session,
  { table, column }: TableSubject,
  logName: string,
): Promise<ReportGap | undefined> {
  const request: MeasureRequest =
    column === undefined
      ? { metric: 'table_count', where: { table } }
      : { metric: 'column_count', where: { table, column } };
  const [{ total, issue }] = await measureMetrics(session, [request]);
  if (total?.value?.gt(0)) return undefined;
  const name = column === undefined ? `table ${table}` : `column ${table}.${column}`;
  const wasRead = total && (!issue || issue.reason === 'unknown_object');
  const inventoryClause = wasRead
    ? 'nor in information_schema'
    : 'and information_schema cannot be read or shows no tables';
  const suggestions = formatValueSuggestions((issue?.suggestions ?? []).filter(({ kind }) => kind === 'nearest'));
  return {
    reason: 'unknown_object',
    message: `The ${name} is not in the window's ${logName}, ${inventoryClause}. It may be misspelt, in another region, or hidden from this identity.${suggestions}`,
  };
}

/** The fields that the reports of `impact`, `access` and `job-cost` share. */
export const createCommandReport = (
  session: Session,
  { window, evidence }: Measurement,
  findings: Pick<TableReport, 'subject' | 'status' | 'gaps'>,
): CommandReport => ({ ...findings, ...describeSession(session), window: window as ResultWindow, evidence });
