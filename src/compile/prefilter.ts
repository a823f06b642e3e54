import type { AggregateQuery, Column, Predicate } from '../model/aggregate-query.ts';
import { groupItems } from '../model/group-by.ts';
import { joinWithAnd, joinWithOr, renderPredicate } from './predicates.ts';
import type { ShapedQuery } from './shapes.ts';

// A prefilter helps only while it is cheaper than aggregating the rows.
const MAX_BRANCHES = 12;
const MAX_QUERIES = 48;

/** Queries of one shape share one value list per column, so that a row's tag is looked up once. */
function mergeShapeFilters(queries: readonly ShapedQuery[]): Predicate[] {
  const [{ matched, rest }] = queries as [ShapedQuery];
  const collectValues = (index: number) =>
    queries.flatMap(({ matches }) => matches.map((values) => values[index] as string));
  return [
    ...rest,
    ...matched.map((column, index): Predicate => ({ kind: 'in', column, values: [...new Set(collectValues(index))] })),
  ];
}

/** A cheap condition that is true on every source row that `queries` need, if there is one. */
export function buildPrefilter(
  queries: readonly ShapedQuery[],
  renderColumn: (column: Column, query: AggregateQuery) => string,
) {
  const shapes = groupItems(queries, ({ shape }) => shape);
  const populations = new Set(shapes.map(([{ query }]) => (query.rows ? renderColumn(query.rows, query) : 'true')));
  const renderShapeFilter = (shapeQueries: (typeof shapes)[number]) =>
    joinWithAnd(
      mergeShapeFilters(shapeQueries).map((predicate) =>
        renderPredicate(predicate, (column) => renderColumn(column, shapeQueries[0].query)),
      ),
    );
  const filters = queries.length <= MAX_QUERIES ? new Set(shapes.map(renderShapeFilter)) : populations;
  const branches = [filters, populations].find((set) => set.size <= MAX_BRANCHES && !set.has('true'));
  return branches && joinWithOr([...branches]);
}
