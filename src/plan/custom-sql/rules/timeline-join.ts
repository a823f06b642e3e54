import { getSourceInputs } from '../../../catalog/sources.ts';
import { isEventTable } from '../../../catalog/tables.ts';
import type { Table } from '../../../model/formats/table.ts';
import type { Node } from '../../../sql/ast.ts';
import type { Analysis } from '../analysis.ts';
import { getComparisons } from '../conditions.ts';
import { isTotal, matchCall, toLowerName } from '../nodes.ts';
import { USAGE } from '../prices.ts';
import { createAggregateFinder, createDuplicateRowFinder, getGrouping } from '../raw-rows.ts';
import type { Member, Scope } from '../scopes.ts';
import { picksSlices, SLICE_COLUMN } from '../slices.ts';
import type { SqlRule } from './rule.ts';

const AMOUNT = /^(usage_quantity|cost|dbus)$/;

/**
 * Creates a search for the event tables of which several rows of a member can match one usage record: the minutes of
 * a cluster, the statements of a warehouse, or the runs of a job.
 */
function createFanOutFinder(analysis: Analysis): (member: Member) => readonly Table[] {
  const { scopes, memoize, getScope, getOrigins, getMemberOrigins, getMemberTables, usesColumn } = analysis;
  /** The columns of a USING or NATURAL join. */
  function getSharedOrigins({ joins, members }: Scope) {
    const hasColumn = (name: string) => (member: Member) =>
      getMemberOrigins(member, name).length > 0 || member.positions.has(name);
    const sharedNames = members
      .flatMap(({ positions }) => [...positions.keys()])
      .filter((name) => members.filter(hasColumn(name)).length > 1);
    return joins
      .flatMap(({ natural, using = [] }) => (natural ? sharedNames : using.map(toLowerName)))
      .flatMap((name) => members.flatMap((member) => getMemberOrigins(member, name)));
  }
  const comparisons = scopes.flatMap(({ filters }) => filters.flatMap(getComparisons));
  const equatedOrigins = [
    ...comparisons.flatMap(({ left, operator }) => (/^(=|<=>)$/.test(operator) ? getOrigins(left) : [])),
    ...scopes.flatMap(getSharedOrigins),
  ];
  const isFixed = ({ table }: Table, column: string) =>
    /^(account|workspace)_id$/.test(column) ||
    equatedOrigins.some((origin) => origin.table === table && origin.column === column);

  /** A run is selected by its id or its interval. One audit action, such as a creation, may occur once per object. */
  const selectsOneEvent = (table: Table) =>
    table.kind === 'timeline'
      ? isFixed(table, table.key?.at(-1) ?? '') ||
        comparisons.some(
          ({ left, right }) => usesColumn(left, table.table, /_(time|at)$/) && usesColumn(right, USAGE, /_time$/),
        )
      : isFixed(table, 'action_name');

  function keepsSeveralRows(scope: Scope, table: Table): boolean {
    const rank = scope.nodes.map((node) => matchCall(node, /^(row_number|(dense_)?rank)$/)).find(Boolean);
    const keys: readonly Node[] | undefined = rank?.over?.partitionBy ?? getGrouping(scope);
    if (!keys) return true;
    return keys
      .flatMap((key) => getOrigins(key))
      .filter((origin) => origin.table === table.table && !origin.isAggregated && !isFixed(table, origin.column))
      .some(({ column }) => table.kind !== 'timeline' || column === table.key?.at(-1));
  }

  const findInScope: (scope: Scope) => readonly Table[] = memoize([], (scope: Scope) =>
    [...new Set(scope.members.flatMap(findInMember))].filter((table) => keepsSeveralRows(scope, table)),
  );
  function findInMember(member: Member): readonly Table[] {
    if (member.onlyFilters) return [];
    if (member.selects.length > 0) return member.selects.map(getScope).flatMap(findInScope);
    return getMemberTables(member).filter(
      (table) => isEventTable(table) && table.table !== USAGE && !selectsOneEvent(table),
    );
  }
  return findInMember;
}

export const checkTimelineJoin: SqlRule = (analysis) => {
  const { catalog, scopes, getOrigins, usesRowColumn, getMemberTables } = analysis;
  const findAggregates = createAggregateFinder(analysis);
  const findFanOutTables = createFanOutFinder(analysis);
  const findSliceTables = createDuplicateRowFinder(
    analysis,
    'timeline',
    (scope, table) =>
      picksSlices(analysis, scope, table) ||
      getGrouping(scope)?.some((key) => usesRowColumn(key, table.table, SLICE_COLUMN)) === false,
  );
  /** A total that is weighted by a share, or by a value of `table`, apportions usage among its rows. */
  const dividesByWindow = analysis.createDependencyTest(
    (node) =>
      node.kind === 'binary' && node.operator === '/' && node.right.kind === 'call' && node.right.over !== undefined,
  );
  const isWeighted = (total: Node, { table }: Table) =>
    dividesByWindow(total) ||
    getOrigins(total).some((origin) => origin.table === table && !origin.isTested && !AMOUNT.test(origin.column));
  /** A source such as `job_run_costs` holds usage under the name of its main table. */
  const getBilledTables = (member: Member) => {
    const isBilledSource =
      member.source && getSourceInputs(catalog, member.source).tables.some(({ table }) => table === USAGE);
    return getMemberTables(member).flatMap(({ table }) => (isBilledSource || table === USAGE ? table : []));
  };

  return scopes.flatMap((scope) =>
    scope.members.flatMap((member) => {
      const others = scope.members.filter((other) => other !== member && !other.onlyFilters);
      const billedTables = others.flatMap(getBilledTables);
      const totals = (findAggregates(scope) ?? []).filter(
        (call) =>
          isTotal(call) &&
          getOrigins(call).some(({ table, column }) => billedTables.includes(table) && AMOUNT.test(column)),
      );
      if (totals.length === 0) return [];
      const timeline = findSliceTables(member).find((table) => !picksSlices(analysis, scope, table));
      if (timeline)
        return {
          span: member.node,
          message: `a row of ${timeline.table} is a slice of at most an hour, so this join counts a run's usage once for every slice`,
          fix: `Group the timeline by ${timeline.key?.join(', ')} before the join, or read {{source "job_run_costs"}}.`,
        };
      const events = findFanOutTables(member).find((table) => totals.some((total) => !isWeighted(total, table)));
      if (!events || !billedTables.includes(USAGE)) return [];
      return {
        span: member.node,
        message: `several rows of ${events.table} can match one usage record, so this join counts the record once for each`,
        fix: `Group ${events.table} by the join's columns first, or filter with LEFT SEMI JOIN.`,
      };
    }),
  );
};
