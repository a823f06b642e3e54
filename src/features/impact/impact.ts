import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { templates } from '../../io/templates.ts';
import { isQueryFailure } from '../../model/query-result.ts';
import type { TableSubject } from '../../model/table-reports.ts';
import { readTableSubject } from '../../plan/table-subject.ts';
import type { RowFormat } from '../../report/rows.ts';
import type { RenderedReport } from '../../report/table-report.ts';
import { renderAnnotation, renderCommandReport } from '../../report/table-report.ts';
import type { TerminalOptions } from '../../report/text/table.ts';
import { toQueryFailure } from '../../runtime/connection.ts';
import { isReadable } from '../../runtime/measure-metrics.ts';
import type { Session } from '../../runtime/session.ts';
import { runInSession } from '../../runtime/session.ts';
import type { ReportGap, TableReportOptions } from '../../runtime/table-report.ts';
import {
  createCommandReport,
  fetchAllRows,
  findUnknownSubjectGap,
  getReportGaps,
  measureLog,
} from '../../runtime/table-report.ts';
import { traceLineage } from './lineage.ts';
import { renderMermaid } from './mermaid.ts';
import { createImpactView } from './report.ts';
import type { LineageScan } from './sql.ts';
import { compileEdgeQuery, compileNameQuery, compileRecordQuery, parseEdges, parseRecords } from './sql.ts';
import { traverseLineage } from './traversal.ts';
import type { Actor, Impact, LineageRecord } from './types.ts';

export interface ImpactOptions extends TableReportOptions {
  /** `catalog.schema.table` or `catalog.schema.table.column`. */
  readonly subject: string;
  /** If true, lists the subject's inputs instead of its dependents. */
  readonly upstream?: boolean;
  /** The maximum number of edges to follow. By default there is no limit. */
  readonly depth?: number;
}

async function fetchRecords(
  session: Session,
  scan: LineageScan,
  table: string,
  maxDepth: number,
  notes: string[],
): Promise<LineageRecord[]> {
  try {
    const edges = parseEdges(await fetchAllRows(session, compileEdgeQuery(scan, session.context)));
    const reachedTables = traverseLineage(table, edges, maxDepth).keys();
    return parseRecords(await fetchAllRows(session, compileRecordQuery(scan, reachedTables, session.context)));
  } catch (failure) {
    if (!scan.paths || toQueryFailure(failure).code !== 'missing_column') throw failure;
    notes.push('Flows through storage paths are not followed, since the lineage table lacks a path column.');
    return fetchRecords(session, { ...scan, paths: false }, table, maxDepth, notes);
  }
}

/** Names are optional: if they cannot be read, jobs and pipelines keep their ids. */
async function addActorNames(
  { connection, context }: Session,
  actors: readonly Actor[],
  notes: string[],
): Promise<Actor[]> {
  const names = new Map<string, string | null | undefined>();
  for (const kind of ['job', 'pipeline'] as const) {
    const ids = new Set(actors.flatMap((actor) => (actor.kind === kind && actor.id) || []));
    if (ids.size === 0) continue;
    const result = await connection.execute(compileNameQuery(kind, ids, context)).catch(toQueryFailure);
    if (isQueryFailure(result))
      notes.push(`Each ${kind} is shown by its id, since lakeflow.${kind}s could not be read.`);
    else for (const [id, name] of result.rows) names.set(`${kind} ${id}`, name);
  }
  return actors.map((actor) => ({ ...actor, name: names.get(`${actor.kind} ${actor.id}`) ?? actor.name }));
}

const createNoLineageGap = ({ table }: TableSubject): ReportGap => ({
  reason: 'lineage_incomplete',
  message: `The name is known, but lineage holds only the reads and writes that could be inferred. The audit log may show more: lakegate access ${table}`,
});

/** Lists the recorded lineage downstream or upstream of a table or a column. Lineage is always a lower bound. */
export const impact = (options: ImpactOptions): Promise<Impact> =>
  runInSession(options, 'show', async (session) => {
    const subject = readTableSubject(options.subject, { columns: true });
    const { depth: maxDepth = Infinity, window } = options;
    if (!(maxDepth >= 1))
      throwDiagnostic('bad_depth', `a depth of ${maxDepth} would show nothing`, { hint: 'Use 1 or more.' });
    const isColumn = subject.column !== undefined;
    const start = isColumn ? `${subject.table}.${subject.column}` : subject.table;
    const direction = options.upstream ? 'upstream' : 'downstream';
    const log = await measureLog(session, { metric: isColumn ? 'column_lineage_records' : 'lineage_records', window });
    const notes: string[] = [];
    const scan = { start, interval: log.interval, direction, isColumn, paths: true } as const;
    const records = isReadable(log) ? await fetchRecords(session, scan, subject.table, maxDepth, notes) : [];
    const lineage = traceLineage(records, { ...scan, maxDepth });
    const actors = await addActorNames(session, lineage.actors, notes);
    // An empty lineage table is reported below, in terms of the subject.
    const gaps = getReportGaps(log).filter(({ reason }) => reason !== 'lineage_incomplete');
    if (isReadable(log) && actors.length === 0) {
      const isKnown = records.some(({ far }) => far === start);
      const unknownGap = isKnown ? undefined : await findUnknownSubjectGap(session, subject, 'lineage');
      gaps.push(unknownGap ?? createNoLineageGap(subject));
    }
    const isCovered = !log.issue && gaps.every(({ reason }) => reason === 'lineage_incomplete');
    const status = actors.length > 0 ? 'found' : isCovered ? 'none_recorded' : 'inconclusive';
    const report = createCommandReport(session, log, { subject: start, status, gaps });
    const evidence = { ...report.evidence, notes: [...report.evidence.notes, ...notes] };
    return {
      ...report,
      evidence,
      reading: 'at_least',
      direction,
      depth_limit: options.depth ?? null,
      ...lineage,
      actors,
    };
  });

export function renderImpactReport(
  report: Impact,
  format: RowFormat | 'mermaid',
  terminalOptions: TerminalOptions,
): RenderedReport {
  const view = createImpactView(report);
  if (format !== 'mermaid') return renderCommandReport(report, view, format, terminalOptions, templates);
  return { text: renderMermaid(report, view), annotation: renderAnnotation(report, view, terminalOptions) };
}
