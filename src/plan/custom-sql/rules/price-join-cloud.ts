import type { Node } from '../../../sql/ast.ts';
import { getComparisons } from '../conditions.ts';
import { toLowerName } from '../nodes.ts';
import { createConditionFinder, findPriceJoins, PRICES, type PriceJoin, USAGE } from '../prices.ts';
import type { SqlRule } from './rule.ts';

const CLOUD = /^cloud$/;

export const checkPriceJoinCloud: SqlRule = (analysis) => {
  const { usesColumn, getOrigins, getMemberOrigins } = analysis;
  const joins = findPriceJoins(analysis);

  /** True if the price's cloud must equal that of the usage, or one literal. */
  function fixesCloud(node: Node): boolean {
    if (node.kind === 'in')
      return (
        !node.negated && Array.isArray(node.among) && node.among.length === 1 && usesColumn(node.operand, PRICES, CLOUD)
      );
    return getComparisons(node).some(
      ({ left, operator, right }) =>
        (operator === '=' || operator === '<=>') &&
        usesColumn(left, PRICES, CLOUD) &&
        (usesColumn(right, USAGE, CLOUD) || getOrigins(right).length === 0),
    );
  }
  const sharesCloud = ({ scope, prices }: PriceJoin) =>
    scope.joins
      .flatMap(({ natural, using = [] }) => (natural ? ['cloud'] : using.map(toLowerName)))
      .some((name) => getMemberOrigins(prices, name).some(({ column }) => column === 'cloud'));
  const comparesCloud = createConditionFinder(analysis, joins, fixesCloud);

  return joins
    .filter((join) => !sharesCloud(join) && !comparesCloud(join))
    .map(({ prices }) => ({
      span: prices.node,
      message:
        "prices are joined without cloud, so usage is counted once for each cloud that lists its SKU, or at another cloud's price",
      fix: 'Add AND u.cloud = p.cloud to the join, or read {{source "usage"}}, which is already priced.',
    }));
};
