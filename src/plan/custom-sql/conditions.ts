import type { Comparison, Expression, Node } from '../../sql/ast.ts';
import { matchCall } from './nodes.ts';

export interface ComparisonNode {
  readonly node: Node;
  readonly left: Expression;
  readonly operator: Comparison;
  readonly right: Expression;
}

const MIRRORED: Readonly<Record<string, Comparison>> = {
  '=': '=',
  '<>': '<>',
  '<=>': '<=>',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

/** The comparisons in `node`, each in both operand orders, so that rules do not depend on the order. */
export function getComparisons(node: Node): ComparisonNode[] {
  const mirrorComparison = (left: Expression, operator: string, right: Expression): ComparisonNode[] => {
    const mirrored = MIRRORED[operator];
    return mirrored
      ? [
          { node, left, operator: operator as Comparison, right },
          { node, left: right, operator: mirrored, right: left },
        ]
      : [];
  };
  if (node.kind === 'between')
    return [...mirrorComparison(node.operand, '>=', node.low), ...mirrorComparison(node.operand, '<=', node.high)];
  if (node.kind !== 'binary') return [];
  const { left, operator, right } = node;
  if (left.kind !== 'row' || right.kind !== 'row') return mirrorComparison(left, operator, right);
  return left.items.flatMap((item, index) => mirrorComparison(item, operator, right.items[index] ?? item));
}

/** The operands of a chain of ANDs. */
export function getConjuncts(condition: Expression | undefined): Expression[] {
  if (condition?.kind !== 'binary' || condition.operator !== 'AND') return condition ? [condition] : [];
  return [...getConjuncts(condition.left), ...getConjuncts(condition.right)];
}

/** What `x IS [NOT] NULL` and its function forms test. */
export function matchNullTest(node: Node): { operand: Expression; negated: boolean } | undefined {
  if (node.kind === 'is') return node.test === 'NULL' ? node : undefined;
  const call = matchCall(node, /^is(not)?null$/);
  return call?.args[0] && { operand: call.args[0], negated: call.name === 'isnotnull' };
}

/** True if `node` returns only a boolean, a count or an order, and none of its input values. */
export const isTest = (node: Node): boolean =>
  /^(is|in|like|between|exists|window)$/.test(node.kind) ||
  (node.kind === 'binary' && node.operator in MIRRORED) ||
  matchCall(node, /^(count|approx_count_distinct|size|length|is(not)?null|(array_)?contains|(starts|ends)with)$/) !==
    undefined;
