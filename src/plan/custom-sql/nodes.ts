import type { Call, Expression, Name, Node, QueryBody, Select } from '../../sql/ast.ts';
import { walk } from '../../sql/walk.ts';

const AGGREGATE =
  /^(try_)?(sum|avg|mean|count|count_if|min|max|min_by|max_by|median|mode|(first|last|any)(_value)?|some|every|collect_\w+|(array|string)_agg|listagg|var(iance|_pop|_samp)|\w*percentile\w*|std\w*|bool_\w+|approx_\w+)$/;

export const COALESCE = /^(coalesce|nvl|ifnull)$/;

export const toLowerName = ({ value }: Name): string => value.toLowerCase();

/** The node, if it calls one of these functions. */
export const matchCall = (node: Node | undefined, names: RegExp): Call | undefined =>
  node?.kind === 'call' && names.test(node.name) ? node : undefined;

export const isAggregate = (node: Node): boolean => matchCall(node, AGGREGATE) !== undefined;

export const isTotal = (node: Node): boolean => matchCall(node, /^(try_)?(sum|avg|mean)$/) !== undefined;

export const isPipe = (node: Node): boolean => node.kind === 'other' && node.name.endsWith('|>');

export const containsNode = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The name of the column that an item of a select list gives, where it has one. */
export function getOutputName(item: Expression): string | undefined {
  const name = item.kind === 'alias' ? item.names[0] : item.kind === 'column' ? item.parts.at(-1) : undefined;
  return name && toLowerName(name);
}

export function getNumericValue(node: Node | undefined): number | undefined {
  if (node?.kind === 'literal' && node.type === 'number') return Number.parseFloat(node.value);
  if (node?.kind === 'cast') return getNumericValue(node.operand);
  const negated = node?.kind === 'unary' && node.operator === '-' ? getNumericValue(node.operand) : undefined;
  return negated && -negated;
}

/** One for each side of a set operation. */
export function getSelects(body: QueryBody): Select[] {
  if (body.kind === 'query') return getSelects(body.body);
  if (body.kind === 'set_operation') return [...getSelects(body.left), ...getSelects(body.right)];
  if (body.kind === 'other' && !isPipe(body)) return getSelects(body.children[0] as QueryBody);
  return body.kind === 'select' ? [body] : [];
}

/** The nodes of some expressions, without those of the queries inside them. */
export function collectNodes(roots: readonly (Node | undefined)[]): Node[] {
  const nodes: Node[] = [];
  for (const root of roots) if (root) walk(root, (node) => node.kind !== 'query' && nodes.push(node));
  return nodes;
}

/** The two operands of a subtraction or of a function such as `datediff`, and otherwise none. */
export function getDifferenceOperands(node: Node): readonly Expression[] {
  if (node.kind === 'binary' && node.operator === '-') return [node.left, node.right];
  return matchCall(node, /^(date_?diff|time(stamp)?diff|months_between)$/)?.args.slice(-2) ?? [];
}

/** The node, if it is `count`, `count_if` or `sum(1)`. */
export const matchRowCount = (node: Node): Call | undefined =>
  matchCall(node, getNumericValue(matchCall(node, /^sum$/)?.args[0]) === 1 ? /^sum$/ : /^count(_if)?$/);
