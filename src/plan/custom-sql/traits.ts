import { isEventTable } from '../../catalog/tables.ts';
import type { SqlQueryPlan } from '../../model/plan.ts';
import type { Expression, Node } from '../../sql/ast.ts';
import type { Analysis } from './analysis.ts';
import { matchNullTest } from './conditions.ts';
import { COALESCE, getNumericValue, getOutputName, getSelects, matchCall } from './nodes.ts';
import { dropsUnpricedUsage, holdsMoney, isSourceMoney, testsForPrice, USAGE } from './prices.ts';
import { getGrouping } from './raw-rows.ts';
import type { Member, Scope } from './scopes.ts';

/** An aggregate without the rounding, casts and default of 0 around it. */
function unwrapAggregate(node: Expression | undefined): Expression | undefined {
  if (node?.kind === 'alias' || node?.kind === 'cast') return unwrapAggregate(node.operand);
  const defaulted = matchCall(node, COALESCE);
  const wrapper = matchCall(node, /^b?round$/) ?? (getNumericValue(defaulted?.args[1]) === 0 ? defaulted : undefined);
  return wrapper ? unwrapAggregate(wrapper.args[0]) : node;
}

/** True if more events can only add rows to the outer SELECT, as when they are joined only to lookup tables. */
function onlyGainsRows({ query, scopes, getMemberTables, getScope }: Analysis): boolean {
  const [top, other] = getSelects(query).map(getScope);
  const hasEvents = (member: Member) => getMemberTables(member).some(isEventTable);
  const isPlain = (scope: Scope) =>
    !scope.select.having &&
    (scope === top || !getGrouping(scope)) &&
    !scope.members.slice(1).some(hasEvents) &&
    scope.joins.every(({ type }) => type !== 'RIGHT' && type !== 'FULL' && type !== 'ANTI') &&
    !scope.nodes.some(
      (node) => /^(window|subquery|exists)$/.test(node.kind) || (node.kind === 'in' && !Array.isArray(node.among)),
    );
  if (!top || other) return false;
  const withEvents = scopes.filter(({ members }) => members.some(hasEvents));
  // A current-state table may be only partly visible, so a join could raise or lower the value.
  return (
    isPlain(top) &&
    (withEvents.length > 0 ? withEvents.every(isPlain) : scopes.length === 1 && top.members.length === 1)
  );
}

/** The outputs that count the usage for which no price was found. */
function findUnpricedColumns(analysis: Analysis, outputs: readonly Expression[]): string[] {
  // A filter on cost drops the rows that have no cost, and with them their count.
  const picksByCost = ({ select, filters }: Scope) =>
    select.having !== undefined || filters.some((node) => holdsMoney(analysis, node));
  if (analysis.scopes.some(picksByCost) || dropsUnpricedUsage(analysis)) return [];
  const isMissingPrice = (node: Node | undefined) =>
    node !== undefined && matchNullTest(node)?.negated === false && testsForPrice(analysis, node);
  const isZeroOrNull = (node: Node | undefined) =>
    getNumericValue(node) === 0 || (node?.kind === 'literal' && node.type === 'null');
  const testsPrice = analysis.createDependencyTest(isMissingPrice);
  // `CASE WHEN price IS NULL THEN 0 ELSE …` and `NOT (price IS NULL)` count the rest.
  const countsPricedRows = analysis.createDependencyTest((node) => {
    if (node.kind === 'unary') return node.operator === 'NOT' && isMissingPrice(node.operand);
    const [condition, result] =
      node.kind === 'when' ? [node.condition, node.result] : (matchCall(node, /^iff?$/)?.args ?? []);
    return isMissingPrice(condition) && isZeroOrNull(result);
  });
  return outputs
    .filter((item) => testsPrice(item) && !countsPricedRows(item) && !holdsMoney(analysis, item))
    .flatMap((item) => getOutputName(item) ?? [])
    .filter((name) => name !== 'value');
}

/** The properties of a query's value that evaluation relies on. `isCost` is a plain sum of a source's cost. */
export function inferQueryTraits(
  analysis: Analysis,
  kind: SqlQueryPlan['kind'],
): Pick<SqlQueryPlan, 'isCount' | 'isLowerBound' | 'unpricedColumns'> & { isCost: boolean } {
  const { query, getOrigins, usesColumn, createDependencyTest } = analysis;
  const [top, secondSelect] = getSelects(query);
  const outputs = secondSelect ? [] : (top?.items ?? []);
  const valueItem = kind === 'sql' ? outputs.find((item) => getOutputName(item) === 'value') : undefined;
  const aggregate = matchCall(unwrapAggregate(valueItem), /^(count|count_if|sum)$/);
  const summed = aggregate?.name === 'sum' && !aggregate.over ? aggregate.args[0] : undefined;
  const isCount = kind === 'failing_rows' || (aggregate !== undefined && aggregate.name !== 'sum' && !aggregate.over);
  const subtracts = createDependencyTest(
    (node) => (node.kind === 'binary' || node.kind === 'unary') && node.operator === '-',
  );
  const isAmount = summed !== undefined && usesColumn(summed, USAGE, /^(usage_quantity|cost)$/) && !subtracts(summed);
  return {
    isCount,
    isLowerBound: (isCount || isAmount) && onlyGainsRows(analysis),
    unpricedColumns: kind === 'sql' ? findUnpricedColumns(analysis, outputs) : [],
    isCost:
      summed?.kind === 'column' &&
      analysis.getDefinitions(summed).length === 0 &&
      getOrigins(summed).some((origin) => isSourceMoney(origin) && origin.column === 'cost'),
  };
}
