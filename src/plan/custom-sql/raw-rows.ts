import type { Table } from '../../model/formats/table.ts';
import type { Call, Expression, Select } from '../../sql/ast.ts';
import type { Analysis } from './analysis.ts';
import { getNumericValue, isAggregate } from './nodes.ts';
import type { Member, Scope } from './scopes.ts';

/** The expressions that a SELECT groups by, or undefined if it does not aggregate. */
export function getGrouping({ select, nodes }: Scope): readonly Expression[] | undefined {
  const { groupBy, distinct, items } = select;
  if (groupBy === 'all' || (distinct && !groupBy)) return items;
  if (!groupBy) return nodes.some((node) => isAggregate(node) && node.kind === 'call' && !node.over) ? [] : undefined;
  return groupBy.flatMap((expression) =>
    expression.kind === 'grouping_sets'
      ? expression.sets.flat()
      : (items[(getNumericValue(expression) ?? 0) - 1] ?? expression),
  );
}

/** Whether a SELECT ranks a table's rows by time. */
export const ranksByTime = ({ usesColumn }: Analysis, { nodes }: Scope, { table }: Table): boolean =>
  nodes.some((node) => node.kind === 'window' && usesColumn(node, table, /_(time|date)$/));

/**
 * Creates a search for tables of `kind` that reach a member with several rows per object. `deduplicates` says whether
 * an intermediate SELECT reduces them to one.
 */
export function createDuplicateRowFinder(
  { memoize, getScope }: Analysis,
  kind: Table['kind'],
  deduplicates: (scope: Scope, table: Table) => boolean,
): (member: Member) => readonly Table[] {
  const findInScope: (scope: Scope) => readonly Table[] = memoize([], (scope: Scope) =>
    [...new Set(scope.members.flatMap(findInMember))].filter((table) => !deduplicates(scope, table)),
  );
  function findInMember({ table, rowSelects, onlyFilters }: Member): readonly Table[] {
    if (onlyFilters) return [];
    if (table) return table.kind === kind && table.key ? [table] : [];
    return [...new Set(rowSelects.map(getScope).flatMap(findInScope))];
  }
  return findInMember;
}

/**
 * Creates a search for the first aggregates that a SELECT's rows reach, in it or in the SELECTs that read it. It
 * returns undefined if the rows can reach a result unaggregated.
 */
export function createAggregateFinder({ scopes, memoize }: Analysis): (scope: Scope) => readonly Call[] | undefined {
  const readers = new Map<Select, Scope[]>();
  for (const scope of scopes)
    for (const select of scope.members.flatMap(({ selects }) => selects)) readers.getOrInsert(select, []).push(scope);
  const findAggregates: (scope: Scope) => readonly Call[] | undefined = memoize(undefined, (scope: Scope) => {
    const own = scope.nodes.filter((node): node is Call => isAggregate(node));
    if (own.length > 0 && getGrouping(scope)) return own;
    const outer = (readers.get(scope.select) ?? []).map(findAggregates);
    return outer.length > 0 && outer.every((calls) => calls !== undefined)
      ? [...new Set([...own, ...outer.flat()])]
      : undefined;
  });
  return findAggregates;
}
