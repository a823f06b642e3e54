import type { Splice } from '../../model/plan.ts';
import type { Node } from '../../sql/ast.ts';
import type { Analysis } from './analysis.ts';
import { getComparisons } from './conditions.ts';
import { findPriceJoins, PRICES } from './prices.ts';

const CURRENCY = /^currency_code$/;

/** The offsets of the price lists whose `currency_code` the query tests. One that prices no usage may also list it. */
function findCurrencyTestedScans(analysis: Analysis): Set<number> {
  const { nodes, usesColumn, getInputs, getColumnMembers } = analysis;
  const pricesUsage = findPriceJoins(analysis).length > 0;
  const testedNodes = new Set<Node>(
    nodes.filter(
      (node) =>
        (!pricesUsage || node.kind === 'in' || node.kind === 'like' || getComparisons(node).length > 0) &&
        usesColumn(node, PRICES, CURRENCY),
    ),
  );
  for (const node of testedNodes) for (const input of getInputs(node)) testedNodes.add(input);
  return new Set(
    testedNodes
      .values()
      .flatMap((node) => (node.kind === 'column' && usesColumn(node, PRICES, CURRENCY) ? getColumnMembers(node) : []))
      .map(({ node }) => node.start),
  );
}

/** The query's splices, with each price list limited to `currency` unless the query tests its `currency_code`. */
export function limitPriceCurrency(analysis: Analysis, currency: string): readonly Splice[] {
  const { splices } = analysis;
  const isPriceList = (part: Splice) => part.kind === 'table' && part.table.table === PRICES;
  if (!splices.some(isPriceList)) return splices;
  const testedScans = findCurrencyTestedScans(analysis);
  return splices.map((part) => (isPriceList(part) && !testedScans.has(part.start) ? { ...part, currency } : part));
}
