import type { Node } from '../../../sql/ast.ts';
import { getComparisons } from '../conditions.ts';
import { collectNodes, getNumericValue, isTotal } from '../nodes.ts';
import { USAGE } from '../prices.ts';
import type { SqlRule } from './rule.ts';

const [ORIGINAL, ...CORRECTIONS] = ['ORIGINAL', 'RETRACTION', 'RESTATEMENT'];
const [TYPE, AMOUNT] = [/^record_type$/, /^(usage_quantity|cost)$/];

export const checkRecordTypeFilter: SqlRule = ({ nodes, scopes, usesColumn, usesRowColumn }) => {
  const totals = nodes.filter((node) => isTotal(node) && usesColumn(node, USAGE, AMOUNT));
  if (totals.length === 0) return [];

  /** A filter that selects only corrections is intentional. */
  function dropsCorrections(operand: Node, listed: readonly Node[], negated: boolean): boolean {
    const types = listed.map((item) => (item.kind === 'literal' ? item.value.toUpperCase() : undefined));
    const keepsType = (type: string | undefined) => types.includes(type) !== negated;
    return (
      usesRowColumn(operand, USAGE, TYPE) &&
      !types.includes(undefined) &&
      keepsType(ORIGINAL) &&
      !CORRECTIONS.every(keepsType)
    );
  }

  function isViolation(node: Node): boolean {
    if (node.kind === 'like') return usesRowColumn(node.operand, USAGE, TYPE);
    if (node.kind === 'in')
      return Array.isArray(node.among) && dropsCorrections(node.operand, node.among, node.negated);
    return getComparisons(node).some(({ left, operator, right }) =>
      operator === '>' || operator === '>='
        ? getNumericValue(right) === 0 && usesRowColumn(left, USAGE, AMOUNT)
        : dropsCorrections(left, [right], operator === '<>'),
    );
  }

  // A single total that filters inside the aggregate has the same error. Several totals are a breakdown.
  return [...scopes.flatMap(({ filters }) => filters), ...(totals.length === 1 ? collectNodes(totals) : [])]
    .filter(isViolation)
    .map((node) => ({
      span: node,
      message: 'this filter drops billing corrections, so usage that was retracted or restated is totalled wrongly',
      fix: 'Remove it and sum every row: a retraction is negative, and cancels its original.',
    }));
};
