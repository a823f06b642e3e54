import type { AggregateQuery, Column, Predicate } from '../model/aggregate-query.ts';

/** A list longer than this is tested as a predicate, since every combination of listed values takes a row. */
const MAX_MATCH_ROWS = 64;

/**
 * A query with its equality predicates extracted as data. Queries that differ only in those values have one shape and
 * are matched by a hash join, so the scan does not grow with the number of budgets.
 */
export interface ShapedQuery {
  readonly query: AggregateQuery;
  /** Equal for queries of one shape. */
  readonly shape: string;
  readonly matched: readonly Column[];
  /** Each combination of values that the matched columns may have. */
  readonly matches: readonly (readonly string[])[];
  /** The rest of the filter, the metric's population included. */
  readonly rest: readonly Predicate[];
}

export function createShapedQuery(query: AggregateQuery): ShapedQuery {
  const matched: Column[] = [];
  const rest: Predicate[] = query.rows ? [{ kind: 'is_true', column: query.rows }] : [];
  let matches: string[][] = [[]];
  for (const predicate of query.filter) {
    if (
      predicate.kind === 'in' &&
      predicate.column.type === 'string' &&
      matches.length * predicate.values.length <= MAX_MATCH_ROWS
    ) {
      matched.push(predicate.column);
      matches = matches.flatMap((match) => predicate.values.map((value) => [...match, value]));
    } else rest.push(predicate);
  }
  const shape = JSON.stringify([matched, rest, query.keys, query.labels, query.measures, query.params, query.named]);
  return { query, shape, matched, matches, rest };
}
