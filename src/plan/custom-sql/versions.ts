import type { Table } from '../../model/formats/table.ts';
import type { Node } from '../../sql/ast.ts';
import type { Analysis, Origin } from './analysis.ts';
import { getComparisons } from './conditions.ts';
import { getSelects, toLowerName } from './nodes.ts';
import { getGrouping, ranksByTime } from './raw-rows.ts';
import type { Scope } from './scopes.ts';

const IMMUTABLE_COLUMNS = ['account_id', 'create_time', 'creator_id', 'created_by', 'cluster_source'];

/** True if `column` is the same in every version of an object. */
export const isImmutable = (column: string, { key = [] }: Table): boolean =>
  key.includes(column) || IMMUTABLE_COLUMNS.includes(column);

/** Whether a column says when a version of this table's objects began. */
export const isChangeTime = (origin: Origin, { table, time_column }: Table): boolean =>
  origin.table === table && (origin.column === time_column || origin.column === 'change_date');

/** True if a version is selected by rank, or by comparing its time with another row's. A fixed date selects none. */
export function picksVersion(analysis: Analysis, scope: Scope, table: Table): boolean {
  const { getOrigins, getScope } = analysis;
  const getChangeTimes = (node: Node) => getOrigins(node).filter((origin) => isChangeTime(origin, table));
  function selectsVersion(node: Node): boolean {
    if (node.kind === 'exists')
      return getSelects(node.query).some((select) => getScope(select).filters.some(selectsVersion));
    if (node.kind === 'in') return !Array.isArray(node.among) && getChangeTimes(node.operand).length > 0;
    return getComparisons(node).some(({ left, right }) =>
      getChangeTimes(left).some(({ isAggregated }) => isAggregated || getOrigins(right).length > 0),
    );
  }
  const joinsOnTime = scope.joins.some(({ using = [] }) =>
    using.some((name) => toLowerName(name) === table.time_column),
  );
  return joinsOnTime || ranksByTime(analysis, scope, table) || scope.filters.some(selectsVersion);
}

/** Whether a SELECT groups an object's versions into one row. `SELECT DISTINCT job_id, name` gives a renamed job twice. */
export function mergesVersions({ getOrigins }: Analysis, scope: Scope, versions: Table): boolean {
  const { table, key = [] } = versions;
  const grouping = getGrouping(scope);
  if (!grouping || grouping.some(({ kind }) => kind === 'star')) return false;
  const columns = grouping
    .flatMap((item) => getOrigins(item))
    .flatMap((origin) => (origin.table === table && !origin.isAggregated ? origin.column : []));
  return !columns.includes(key.at(-1) ?? '') || columns.every((item) => isImmutable(item, versions));
}
