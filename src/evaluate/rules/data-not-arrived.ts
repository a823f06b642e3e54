import { getFullTableName } from '../../catalog/tables.ts';
import { formatValue } from '../../model/format-value.ts';
import type { Table } from '../../model/formats/table.ts';
import { hasStopped, MAX_SILENCE } from '../../model/table-coverage.ts';
import { DAY, formatReadableTime, HOUR, type Instant, type Interval } from '../../model/time.ts';
import { type EvaluationContext, getDataTables, getReadableCoverage } from '../context.ts';
import { createTableRule } from './rule.ts';

const EXPORT_ADVICE =
  'The export may be older than this run: export again, or set --as-of to the time at which it was made.';

/** Returns the message of an issue with `table`, for a window that ends at `end`. */
type DeliveryTest = (context: EvaluationContext, table: Table, end: Instant) => string | undefined;

const describeStaleTable: DeliveryTest = (context, table, end) => {
  const { asOf, target } = context.runContext;
  const latest = getReadableCoverage(context, table)?.latest;
  if (!latest || table.stale_after_hours === undefined) return undefined;
  // A table that stopped after the last day of a past window does not affect that window.
  if (latest >= Math.min(end - DAY, asOf - table.stale_after_hours * HOUR)) return undefined;
  const timeSinceLastRow = formatValue(String(asOf - latest).slice(0, -3), 'seconds');
  const advice =
    target.type === 'files'
      ? EXPORT_ADVICE
      : 'Delivery may have stopped, or the account may be idle. Look at the table before trusting any value from it.';
  return `The last row of ${getFullTableName(table, target)} is from ${formatReadableTime(latest)}, ${timeSinceLastRow} before the as-of time, and its rows usually arrive within ${table.lag_hours ?? 0} h. ${advice}`;
};

const describeStoppedTable: DeliveryTest = (context, table, end) => {
  const { target } = context.runContext;
  const coverage = getReadableCoverage(context, table);
  const { first, last } = coverage?.activity ?? {};
  if (!coverage?.latest || !first || !last || first >= end || !hasStopped(table, coverage)) return undefined;
  const advice =
    target.type === 'files'
      ? 'Export the table again.'
      : 'Its delivery may have stopped, or its schema may have been disabled.';
  return `The last row of ${getFullTableName(table, target)} is from ${formatReadableTime(coverage.latest)}, but billing shows activity that writes to it as late as ${formatReadableTime(last)}, in a workspace that it covers. ${advice}`;
};

const describeOldExport: DeliveryTest = (context, table, end) => {
  const exportEnd = getReadableCoverage(context, table)?.exportEnd;
  if (exportEnd === undefined || end <= exportEnd + MAX_SILENCE) return undefined;
  return `The newest row in any table of the export is from ${formatReadableTime(exportEnd)}, and the window ends over 48 hours later, at ${formatReadableTime(end)}. ${EXPORT_ADVICE}`;
};

/** The first hole in `table` that overlaps a period of the measurement. */
export function findHoleInWindow(context: EvaluationContext, table: Table): Interval | undefined {
  const { time } = context.planned;
  const periods = time ? [time.current, ...time.baselines] : [];
  return getReadableCoverage(context, table)?.holes?.find((hole) =>
    periods.some(({ from, to }) => hole.from < to && from < hole.to),
  );
}

const describeHole: DeliveryTest = (context, table) => {
  const hole = findHoleInWindow(context, table);
  return (
    hole &&
    `The export of ${getFullTableName(table, context.runContext.target)} has no row on the ${(hole.to - hole.from) / DAY} days from ${formatReadableTime(hole.from)} to ${formatReadableTime(hole.to - DAY)}. A part may be missing: export again. If the account was idle, list data_not_arrived under accept_incomplete.`
  );
};

/** Silence alone makes only a continuously written table stale. For a sparse table, other tables must show it. */
export const checkDataArrived = createTableRule((context) => {
  const { planned, runContext } = context;
  const end = Math.min(planned.time?.current.to ?? Infinity, runContext.asOf);
  for (const describeIssue of [describeStaleTable, describeOldExport, describeStoppedTable, describeHole]) {
    const [message] = planned.tables.flatMap((table) => describeIssue(context, table, end) ?? []);
    if (!message) continue;
    // A hole in an earlier period inflates the change.
    const mayOverstate = describeIssue === describeHole && planned.spec.compare !== undefined;
    return { reason: 'data_not_arrived', message, mayOverstate };
  }
  return undefined;
});

export const checkExportComplete = createTableRule(({ planned, observations }) => {
  const tables = getDataTables(planned);
  const note = observations.notes.find(
    ({ table, incomplete }) => incomplete && tables.some((candidate) => candidate.table === table),
  );
  return (
    note && { reason: 'data_not_arrived', message: note.message, mayOverstate: planned.spec.compare !== undefined }
  );
});
