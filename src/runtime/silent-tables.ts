import { isEventTable } from '../catalog/tables.ts';
import { compileBilledActivity, parseBilledActivity } from '../compile/billed-activity.ts';
import { compileProbes, parseCoverage } from '../compile/probes.ts';
import { getIngestionLag } from '../cost/settlement.ts';
import type { Table } from '../model/formats/table.ts';
import type { QueryFailure, TableCoverage } from '../model/query-result.ts';
import { isQueryFailure, isUnavailable } from '../model/query-result.ts';
import { getMaxSilence, MAX_SILENCE } from '../model/table-coverage.ts';
import { DAY, type Instant } from '../model/time.ts';
import type { Connection } from './connection.ts';
import { toQueryFailure } from './connection.ts';
import type { ExecutionContext } from './run-context.ts';

/** An export may be newer than a backdated as-of time by any amount. */
const EXPORT_SEARCH_TIME = 3650 * DAY;

const getLatestRow = (coverage: TableCoverage | undefined) =>
  (coverage?.kind === 'readable' && coverage.latest) || undefined;

/** Continuously written tables come first, since they are the most likely to have a recent row. */
const listTimestampedTables = ({ catalog }: ExecutionContext): Table[] =>
  [...catalog.tables.values()]
    .filter((table) => table.time_column && (isEventTable(table) || table.key))
    .sort((a, b) => (b.stale_after_hours ?? 0) - (a.stale_after_hours ?? 0));

/** The newest row in any table of an export. The search ends at the first row that is recent enough for any window. */
async function findExportEnd(connection: Connection, context: ExecutionContext, knownEnd: Instant): Promise<Instant> {
  let exportEnd = knownEnd;
  for (const table of listTimestampedTables(context)) {
    if (exportEnd >= context.asOf - MAX_SILENCE) break;
    const within = [{ from: exportEnd, to: context.asOf + EXPORT_SEARCH_TIME }];
    const probes = [{ table: { ...table, kind: 'events' as const }, within }];
    const coverage = await connection
      .execute(compileProbes(probes, context))
      .then((rows) => parseCoverage(rows, probes)[0], toQueryFailure);
    exportEnd = Math.max(exportEnd, getLatestRow(coverage) ?? 0);
  }
  return exportEnd;
}

/** What billing shows after the last row of a silent table. Without access to billing, it shows nothing. */
async function findBilledActivity(connection: Connection, context: ExecutionContext, table: Table, latest: Instant) {
  // Usage is dated by the start of its hour, so the newest usage may precede rows that are still due.
  const interval = { from: latest + 1, to: context.asOf - 2 * getIngestionLag([table]) };
  const message = `The reply to the query of billed activity for ${table.table} has no row. Run again.`;
  const emptyReply: QueryFailure = { kind: 'failure', code: 'statement', message };
  const outcome = await connection
    .execute(compileBilledActivity(table, interval, context))
    .then((rows) => parseBilledActivity(rows) ?? emptyReply, toQueryFailure);
  return isQueryFailure(outcome) && (outcome.code === 'missing_column' || isUnavailable(outcome)) ? undefined : outcome;
}

/**
 * Adds to `coverage` the evidence that tells a stopped table from an idle one. It sends statements only for tables
 * whose last row is over 48 hours old.
 */
export async function investigateSilentTables(
  connection: Connection,
  context: ExecutionContext,
  tables: readonly Table[],
  coverage: ReadonlyMap<string, TableCoverage>,
): Promise<Map<string, TableCoverage>> {
  const latestRows = [...coverage.values()].flatMap((entry) => getLatestRow(entry) ?? []);
  const exportEnd =
    context.target.type === 'files' && latestRows.length > 0
      ? await findExportEnd(connection, context, Math.max(...latestRows))
      : undefined;
  const entries = tables.map(async (table): Promise<[string, TableCoverage]> => {
    const probed = coverage.get(table.table) as TableCoverage;
    if (isQueryFailure(probed) || !probed.latest) return [table.table, probed];
    const isSilent = table.written_when !== undefined && probed.latest + getMaxSilence(table) < context.asOf;
    const activity = isSilent ? await findBilledActivity(connection, context, table, probed.latest) : undefined;
    return [table.table, isQueryFailure(activity) ? activity : { ...probed, exportEnd, activity }];
  });
  return new Map(await Promise.all(entries));
}
