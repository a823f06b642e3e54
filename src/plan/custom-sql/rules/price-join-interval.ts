import type { Node } from '../../../sql/ast.ts';
import { type ComparisonNode, getComparisons, matchNullTest } from '../conditions.ts';
import { matchCall } from '../nodes.ts';
import { createConditionFinder, findPriceJoins, PRICES, type PriceJoin, USAGE } from '../prices.ts';
import type { SqlRule } from './rule.ts';

const [START, END, EITHER] = [/^price_start_time$/, /^price_end_time$/, /^price_(start|end)_time$/];

const FIX =
  'Join on u.usage_end_time >= p.price_start_time AND (p.price_end_time IS NULL OR u.usage_end_time < p.price_end_time), or read {{source "usage"}}.';

export const checkPriceJoinInterval: SqlRule = (analysis) => {
  const { usesColumn, nodes, getOrigins, createDependencyTest } = analysis;
  const joins = findPriceJoins(analysis);
  if (joins.length === 0) return [];

  const createBoundFinder = (side: '<' | '>', column: RegExp) =>
    createConditionFinder(analysis, joins, (node) =>
      getComparisons(node).find(
        ({ left, operator, right }) =>
          (operator === side || operator === `${side}=`) &&
          usesColumn(left, USAGE, /^usage_(start_time|end_time|date)$/) &&
          usesColumn(right, PRICES, column),
      ),
    );
  const [findLowerBound, findUpperBound] = [createBoundFinder('>', START), createBoundFinder('<', EITHER)];

  // With a rank, ORDER BY … LIMIT 1 or max_by, the newest price that has started needs no end.
  const getSelectionKeys = (node: Node) =>
    node.kind === 'window' || (node.kind === 'query' && node.limit)
      ? node.orderBy
      : (matchCall(node, /^max_by$/)?.args ?? []);
  const picksNewest = nodes
    .flatMap((node): readonly Node[] => getSelectionKeys(node))
    .some((key) => usesColumn(key, PRICES, START));
  const handlesOpenEnd = nodes.some(
    (node) =>
      (matchNullTest(node) || matchCall(node, /^(coalesce|nvl2?|ifnull|least)$/)) && usesColumn(node, PRICES, END),
  );
  const isShifted = createDependencyTest((node) => node.kind === 'binary' && node.operator === '-');

  function countsTwice(from: ComparisonNode, until: ComparisonNode): boolean {
    const [first, last] = [from, until].map(({ left }) => getOrigins(left)[0]?.column);
    if (from.operator !== '>=' || isShifted(until.right)) return false;
    return first === last ? until.operator === '<=' : first === 'usage_end_time';
  }

  function describeJoinError(join: PriceJoin): string | undefined {
    const [from, until] = [findLowerBound(join), findUpperBound(join)];
    if (from && !until && picksNewest) return undefined;
    if (!from || !until)
      return 'prices are joined without their interval, so usage is priced at the wrong date, or once for every past price';
    if (countsTwice(from, until))
      return 'both ends of a price interval are included, so usage at the moment of a price change is counted twice';
    return usesColumn(until.right, PRICES, END) && !handlesOpenEnd
      ? 'the current price has no end time, so this join leaves all recent usage unpriced'
      : undefined;
  }

  return joins.flatMap((join) => {
    const message = describeJoinError(join);
    return message ? { span: join.prices.node, message, fix: FIX } : [];
  });
};
