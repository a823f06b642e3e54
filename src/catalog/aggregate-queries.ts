import type { AggregateQuery, Column, Predicate } from '../model/aggregate-query.ts';
import { markNamesInValue } from '../model/embedded-names.ts';
import { markPersonal } from '../model/personal.ts';
import type { Catalog } from '../model/project.ts';
import { markTagValue } from './personal-columns.ts';
import { findUsedJoins, getMeasure, getMeasureExpressions, getSource } from './sources.ts';

export const collectColumns = (predicate: Predicate): Column[] =>
  'of' in predicate ? predicate.of.flatMap(collectColumns) : [predicate.column];

function collectPredicateLiterals(predicate: Predicate): readonly string[] {
  if ('of' in predicate) return predicate.of.flatMap(collectPredicateLiterals);
  const values = predicate.kind === 'like' ? [predicate.pattern] : predicate.kind === 'in' ? predicate.values : [];
  const { personal, mapKey } = predicate.column;
  if (personal) return values.map(markPersonal);
  return values.map((value) => (mapKey === undefined ? markNamesInValue(value) : markTagValue(mapKey, value)));
}

/** The user's values that `query` compiles to string literals, marked if they are personal. */
export const collectLiterals = ({ filter, params }: AggregateQuery): string[] => [
  ...filter.flatMap(collectPredicateLiterals),
  ...Object.values(params).flatMap((value) => (typeof value === 'string' ? value : Object.entries(value).flat())),
];

/** The names of the source's joins that `query` uses. */
export function getQueryJoins(catalog: Catalog, query: AggregateQuery): string[] {
  const source = getSource(catalog, query.source);
  const columns = [
    ...(query.rows ? [query.rows] : []),
    ...query.filter.flatMap(collectColumns),
    ...query.keys,
    ...query.labels,
  ];
  return findUsedJoins(source, [
    ...columns.map(({ sql }) => sql),
    ...query.measures.flatMap((name) => getMeasureExpressions(getMeasure(source, name))),
  ]);
}
