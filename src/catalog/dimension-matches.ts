import type { Dimension, SourceDefinition } from '../model/formats/source.ts';
import type { DimensionMatch } from '../model/pricing.ts';
import { quoteString } from '../sql/quote.ts';
import { findDimension, findUsedJoins } from './sources.ts';

/** A dimension that a `DimensionMatch` can test: text or a boolean, computed from the source's own columns. */
export function findMatchableDimension(
  source: SourceDefinition,
  name: string,
): (Dimension & { sql: string }) | undefined {
  const { sql, ...dimension } = findDimension(source, name) ?? {};
  if (!sql || sql.includes('{{') || findUsedJoins(source, [sql]).length > 0) return undefined;
  return 'type' in dimension && dimension.type === 'number' ? undefined : { ...dimension, sql };
}

export const listMatchableDimensions = (source: SourceDefinition): string[] =>
  Object.keys(source.dimensions ?? {}).filter((name) => findMatchableDimension(source, name));

/** `match` as a SQL condition on the string expression `sql`. */
export function renderDimensionMatch({ values, isPattern }: DimensionMatch, sql: string): string {
  const literals = values.map(quoteString);
  if (isPattern) return `(${literals.map((pattern) => `${sql} LIKE ${pattern}`).join(' OR ')})`;
  return literals.length === 1 ? `${sql} = ${literals[0]}` : `${sql} IN (${literals.join(', ')})`;
}
