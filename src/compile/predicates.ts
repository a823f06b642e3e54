import type { Column, Predicate } from '../model/aggregate-query.ts';
import { quoteString } from '../sql/quote.ts';

const OPERATORS = { at_most: '<=', at_least: '>=', below: '<', above: '>' } as const;

/** Numbers and booleans were validated by the planner, or came from the engine. */
const renderLiteral = (column: Column, value: string) => (column.type === 'string' ? quoteString(value) : value);

export const joinWithAnd = (parts: readonly string[]): string => parts.join(' AND ') || 'true';

export const joinWithOr = (parts: readonly string[]): string =>
  parts.length === 1 ? `${parts[0]}` : `(${parts.join(' OR ') || 'false'})`;

export function renderPredicate(predicate: Predicate, renderColumn: (column: Column) => string): string {
  if ('of' in predicate) {
    const parts = predicate.of.map((part) => renderPredicate(part, renderColumn));
    if (predicate.kind === 'any') return joinWithOr(parts);
    return predicate.kind === 'all' ? `(${joinWithAnd(parts)})` : `NOT coalesce(${joinWithAnd(parts)}, false)`;
  }
  const { column } = predicate;
  const sql = renderColumn(column);
  switch (predicate.kind) {
    case 'in':
      return `${sql} IN (${predicate.values.map((value) => renderLiteral(column, value)).join(', ')})`;
    case 'missing':
      return `${sql} IS NULL`;
    case 'is_true':
      return sql;
    case 'like':
      return `${sql} LIKE ${quoteString(predicate.pattern)}`;
    default:
      return `${sql} ${OPERATORS[predicate.kind]} ${renderLiteral(column, predicate.value)}`;
  }
}
