import { findPriceJoins, PRICES } from '../prices.ts';
import type { SqlRule } from './rule.ts';

export const checkPriceNotEffective: SqlRule = (analysis) => {
  const { nodes, usesColumn } = analysis;
  const findReads = (field: RegExp) =>
    nodes.filter((node) => ['column', 'field', 'subscript'].includes(node.kind) && usesColumn(node, PRICES, field));
  if (findPriceJoins(analysis).length === 0 || findReads(/^pricing\.effective_list\b/).length > 0) return [];
  return findReads(/^pricing\.(default|promotional)\b/)
    .slice(0, 1)
    .map((node) => ({
      span: node,
      message: 'this is not the price that was in effect, so the total is wrong wherever a promotion ran',
      fix: 'Use pricing.effective_list.default.',
    }));
};
