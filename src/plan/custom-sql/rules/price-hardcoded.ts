import type { Node } from '../../../sql/ast.ts';
import { getComparisons } from '../conditions.ts';
import { COALESCE, getNumericValue, getOutputName, matchCall } from '../nodes.ts';
import { isMoney, readsMoney, USAGE } from '../prices.ts';
import type { SqlRule } from './rule.ts';

const MONEY_NAME = /(^|_)(costs?|price|usd|eur|gbp|dollars?)(_|$)/;

/** Most list prices per DBU are below 0.75, and 0.5 is far more often a half than a price. */
const isScaleFactor = (value = 0): boolean => value >= 0.75 || value === 0.5;

export const checkPriceHardcoded: SqlRule = (analysis) => {
  const { nodes, getOrigins, getInputs, memoize } = analysis;
  const isQuantity = (node: Node) =>
    getOrigins(node).some(({ table, column, isTested }) => table === USAGE && column === 'usage_quantity' && !isTested);

  // An integer scales a value (to percent, to a month). A fraction is taken for a price.
  const isRate: (node: Node) => boolean = memoize(false, (node: Node) => {
    if (node.kind === 'when') return isRate(node.result);
    const choices = node.kind === 'case' || node.kind === 'column' ? getInputs(node) : matchCall(node, /^iff?$/)?.args;
    return (getNumericValue(node) ?? 0) % 1 !== 0 || (choices ?? []).some(isRate);
  });

  const isScale: (node: Node) => boolean = memoize(false, (node: Node) =>
    node.kind === 'column' ? getInputs(node).some(isScale) : isScaleFactor(getNumericValue(node)),
  );
  // Under a name such as `cost` or `price`, a constant is a price whatever its size.
  const moneyNodes = new Set<Node>(
    nodes.filter((node) => node.kind === 'alias' && MONEY_NAME.test(getOutputName(node) ?? '')),
  );
  for (const node of moneyNodes) for (const input of getInputs(node)) moneyNodes.add(input);
  const isNamedAsMoney = (node: Node): boolean =>
    moneyNodes.has(node) || getInputs(node).some((input) => moneyNodes.has(input));
  const isPrice = (node: Node) => isRate(node) && (!isScale(node) || isNamedAsMoney(node));

  // `today > 1.5 * usual` is a threshold, wherever its right operand is computed.
  const compared = nodes.flatMap(getComparisons).filter(({ left, right }) => isQuantity(left) && isQuantity(right));
  const thresholds = new Set(compared.map(({ node }) => node));
  for (const node of thresholds) for (const input of getInputs(node)) thresholds.add(input);

  const hasPrices = readsMoney(analysis);
  const multipliesByRate = (node: Node) =>
    node.kind === 'binary' &&
    node.operator === '*' &&
    !thresholds.has(node) &&
    ((isQuantity(node.left) && isPrice(node.right)) || (isQuantity(node.right) && isPrice(node.left)));
  function defaultsPrice(node: Node): boolean {
    const origins = matchCall(node, COALESCE)?.args.some((item) => getNumericValue(item)) ? getOrigins(node) : [];
    return origins.length > 0 && origins.every((item) => isMoney(item) && item.column !== 'cost' && !item.isTested);
  }

  return nodes.filter(hasPrices ? defaultsPrice : multipliesByRate).map((node) => ({
    span: node,
    message: 'usage is costed at a price typed into the query, and real prices differ by SKU, cloud and date',
    fix: 'Read {{source "usage"}} and sum its cost column, or join system.billing.list_prices.',
  }));
};
