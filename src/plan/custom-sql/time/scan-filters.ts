import type { Expression, Node, Select } from '../../../sql/ast.ts';
import { walk } from '../../../sql/walk.ts';
import { getConjuncts } from '../conditions.ts';
import { containsNode, getNumericValue, getSelects, isAggregate, matchCall } from '../nodes.ts';
import type { Member, Scope } from '../scopes.ts';
import type { EventTimes } from './event-times.ts';
import type { Scan } from './scans.ts';

/** A row of `member` affects the result only if it meets one of `alternatives`. */
export interface TimeFilter {
  readonly member: Member;
  readonly alternatives: readonly Expression[];
}

/** The conditions outside which an aggregate ignores a row, as in `sum(CASE WHEN … THEN … END)`. */
function getAggregateConditions(node: Node): readonly Expression[] {
  if (node.kind !== 'call') return [];
  const [argument] = node.args;
  if (node.filter) return [node.filter];
  if (node.name === 'count_if') return node.args;
  const isIgnored = (value: Expression | undefined) =>
    !value ||
    (value.kind === 'literal' && value.type === 'null') ||
    (node.name === 'sum' && getNumericValue(value) === 0);
  if (argument?.kind === 'case')
    return !argument.operand && isIgnored(argument.otherwise)
      ? argument.branches.map(({ condition }) => condition)
      : [];
  const choice = matchCall(argument, /^iff?$/);
  return choice && isIgnored(choice.args[2]) ? choice.args.slice(0, 1) : [];
}

/** The join conditions that a row of `member` must meet. An outer join preserves the rows of one side regardless. */
const getJoinConditions = ({ joins }: Scope, { node }: Member): Expression[] =>
  joins.flatMap(({ type, left, right, on }) => {
    const isPreserved =
      type === 'FULL' ||
      (type === 'RIGHT' ? containsNode(right, node) : /^(LEFT|ANTI)$/.test(type) && containsNode(left, node));
    return isPreserved ? [] : getConjuncts(on);
  });

/**
 * Pushes time conditions down through CTEs, subqueries and joins, as an optimiser would. Returns, for each scan, the
 * filters on each of the paths by which the query reads it.
 */
export function findScanFilters(times: EventTimes): Map<Scan, (readonly TimeFilter[])[]> {
  const { query, scans, memoize, getScope, getTimeReads, getPartitionKeys } = times;
  const paths = new Map<Scan, (readonly TimeFilter[])[]>();
  const roots: Select[] = getSelects(query);
  const limitedSelects = new Set<Select>();
  walk(query, (node, parent) => {
    if (node.kind !== 'query') return;
    if (parent && /^(subquery|exists|in)$/.test(parent.kind)) roots.push(...getSelects(node));
    if (node.limit) for (const select of getSelects(node)) limitedSelects.add(select);
  });

  const readsRowTime = (node: Node, member: Member) =>
    getTimeReads(node).some(({ lineage, isAggregated }) => !isAggregated && lineage.includes(member));
  const appliesTo = (member: Member) => (filter: TimeFilter) =>
    filter.alternatives.every((alternative) => readsRowTime(alternative, member));

  /** A window function reads rows that a later filter removes, unless it is partitioned by run or by period. */
  const readsAcrossTime = ({ nodes }: Scope) =>
    nodes.some(
      (node) =>
        node.kind === 'call' &&
        node.over &&
        !scans.values().some((scan) => times.isLocalGrouping(getPartitionKeys(node), scan)),
    );

  function getOwnFilters(scope: Scope, member: Member): TimeFilter[] {
    const { where, having, qualify } = scope.select;
    const conjuncts = [where, having, readsAcrossTime(scope) ? undefined : qualify].flatMap(getConjuncts);
    const aggregateConditions = scope.nodes
      .filter((node) => isAggregate(node) && node.kind === 'call' && !node.over)
      .map(getAggregateConditions);
    const isConditional = aggregateConditions.length > 0 && aggregateConditions.every(({ length }) => length > 0);
    return [
      ...[...conjuncts, ...getJoinConditions(scope, member)].map((conjunct) => [conjunct]),
      ...(isConditional ? [aggregateConditions.flat()] : []),
    ].map((alternatives) => ({ member, alternatives }));
  }

  type Visit = readonly [Scope, readonly TimeFilter[]];
  const visitScope: (visit: Visit) => void = memoize(
    undefined,
    ([scope, outerFilters]: Visit) => {
      const inherited = limitedSelects.has(scope.select) || readsAcrossTime(scope) ? [] : outerFilters;
      for (const member of scope.members) {
        const filters = [...inherited, ...getOwnFilters(scope, member)].filter(appliesTo(member));
        const scan = scans.get(member);
        if (scan) paths.getOrInsert(scan, []).push(filters);
        // A filter that recursion brings back to its own CTE is kept once.
        const distinct = [...new Map(filters.map((filter) => [getFilterKey(filter), filter])).values()];
        for (const select of member.selects) visitScope([getScope(select), distinct]);
      }
    },
    ([{ select }, filters]) => `${select.start} ${filters.map(getFilterKey)}`,
  );
  for (const select of roots) visitScope([getScope(select), []]);
  return paths;
}

const getFilterKey = ({ member, alternatives }: TimeFilter) =>
  `${member.node.start}:${alternatives.map(({ start }) => start).join('|')}`;
