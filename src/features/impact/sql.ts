import { type CompileContext, renderSource } from '../../compile/source-sql.ts';
import type { Rows } from '../../model/engine.ts';
import { MAX_REPORT_ROWS } from '../../model/table-reports.ts';
import type { Interval } from '../../model/time.ts';
import { quoteString } from '../../sql/quote.ts';
import type { Direction, LineageEdge, LineageRecord } from './types.ts';

/** Above this length, a list of names is omitted from the statement, and the rows are filtered by the client. */
const MAX_LIST_LENGTH = 64 * 1024;

const limit = MAX_REPORT_ROWS + 1;

function renderNameList(names: Iterable<string>): string | undefined {
  const list = Array.from(names, quoteString).join(', ');
  return list.length > MAX_LIST_LENGTH ? undefined : list;
}

export interface LineageScan {
  /** The subject's full name. */
  readonly start: string;
  readonly interval: Interval;
  readonly direction: Direction;
  readonly isColumn: boolean;
  /** Whether to follow flows through storage paths, which an export may lack. */
  readonly paths: boolean;
}

function createLineageView({ start, interval, direction, isColumn, paths }: LineageScan, context: CompileContext) {
  const [source, target] = ['source', 'target'].map((end) => {
    const name = `lower(${end}_table_full_name)`;
    const table = paths ? `coalesce(${name}, ${end}_path)` : name;
    return { table, asset: isColumn ? `concat(${table}, '.', lower(${end}_column_name))` : table };
  });
  const [near, far] = direction === 'downstream' ? [source, target] : [target, source];
  return {
    near,
    far,
    limit,
    start: quoteString(start),
    lineage: renderSource(isColumn ? 'column_lineage' : 'lineage', { scan: [interval], params: {} }, context),
  };
}

/** The distinct table-level edges. The result is small, and determines which lineage records are needed. */
export const compileEdgeQuery = (scan: LineageScan, context: CompileContext): string =>
  context.templates.render('sql/lineage-links', createLineageView(scan, context));

export const parseEdges = ({ rows }: Rows): LineageEdge[] => rows.map(([near = null, far = null]) => ({ near, far }));

/** The records that start at `tables`, and those that end at the subject, which show that it exists. */
export const compileRecordQuery = (scan: LineageScan, tables: Iterable<string>, context: CompileContext): string =>
  context.templates.render('sql/lineage-steps', {
    ...createLineageView(scan, context),
    tables: renderNameList(tables),
  });

export const parseRecords = ({ rows }: Rows): LineageRecord[] =>
  rows.map(([near = null, far = null, workspaceId = null, entityType = null, entityId = null, user = null, time]) => ({
    near,
    far,
    workspaceId,
    entityType,
    entityId,
    user,
    time: Number(time),
  }));

/** Rows of `WORKSPACE/ID` and name, for jobs or for pipelines. */
export function compileNameQuery(kind: 'job' | 'pipeline', ids: Iterable<string>, context: CompileContext): string {
  const versions = renderSource(`${kind}_versions`, { scan: [], params: {} }, context);
  return context.templates.render('sql/object-names', { kind, versions, ids: renderNameList(ids) });
}
