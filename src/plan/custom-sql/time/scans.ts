import { getOwn } from '../../../catalog/sources.ts';
import { isEventTable } from '../../../catalog/tables.ts';
import type { Table } from '../../../model/formats/table.ts';
import type { Node } from '../../../sql/ast.ts';
import type { Analysis } from '../analysis.ts';
import type { Member } from '../scopes.ts';

/** A reference to an event table, or to a source of events, that a window can filter. */
export interface Scan {
  readonly member: Member;
  /** For a source, its main table. */
  readonly table: Table;
  readonly timeColumn: string;
  /** The type of `column`, if it holds the time of an event. */
  getTimeType(column: string): 'DATE' | 'TIMESTAMP' | undefined;
}

/** A reason why a scan cannot be filtered to the window without changing the query's result. */
export interface TimeLogic {
  readonly scan: Scan;
  readonly node: Node;
  /** The construct that relates rows across time, as a noun phrase. Absent for a plain condition. */
  readonly construct?: string;
}

function createScan({ catalog, getMemberTables }: Analysis, member: Member): Scan | undefined {
  const source = member.source ? catalog.sources.get(member.source) : undefined;
  const table = source?.time ? getMemberTables(member)[0] : member.table;
  if (!table || !(source || (isEventTable(table) && table.time_column))) return undefined;
  const timeColumns = [source?.time, table.time_column, table.end_column];
  if (source?.time === 'ended_at') timeColumns.push('started_at');
  function getTimeType(column: string) {
    const type = getOwn(table?.columns, column)?.toUpperCase() ?? '';
    if (type === 'DATE' || column === table?.date_column) return 'DATE';
    if (type.startsWith('TIMESTAMP') || timeColumns.includes(column)) return 'TIMESTAMP';
    // Without a list of columns, the naming convention of system tables decides.
    if (table?.columns) return undefined;
    return column.endsWith('_date') ? 'DATE' : column.endsWith('_time') ? 'TIMESTAMP' : undefined;
  }
  return { member, table, timeColumn: (source?.time ?? table.time_column) as string, getTimeType };
}

export function findScans(analysis: Analysis): Map<Member, Scan> {
  const scans = analysis.scopes.flatMap(({ members }) =>
    members.flatMap((member) => createScan(analysis, member) ?? []),
  );
  return new Map(scans.map((scan) => [scan.member, scan]));
}
