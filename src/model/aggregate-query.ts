import type { Comparator, ParameterValue } from './check.ts';
import type { Interval } from './time.ts';

/**
 * An expression over a source's rows. `sql` is a template. `mapKey` is user input, so it is never part of the template.
 */
export interface Column {
  readonly sql: string;
  readonly type: 'string' | 'number' | 'boolean';
  readonly mapKey?: string;
  /** With `mapKey`: the column is whether the tag is missing. */
  readonly isNullTest?: boolean;
  /** With `mapKey`: replaces the tag's value where it is not NULL. */
  readonly override?: string;
  readonly lowerCase?: boolean;
  readonly personal?: boolean;
}

export type Predicate =
  | { readonly kind: 'in'; readonly column: Column; readonly values: readonly string[] }
  | { readonly kind: 'missing' | 'is_true'; readonly column: Column }
  | { readonly kind: 'like'; readonly column: Column; readonly pattern: string }
  | { readonly kind: Exclude<Comparator, 'equals'>; readonly column: Column; readonly value: string }
  /** `not` is true unless all of its operands are true, so it keeps the rows on which they are NULL. */
  | { readonly kind: 'all' | 'any' | 'not'; readonly of: readonly Predicate[] };

/** Aggregates `measures` of a source over the rows in `interval` that match `filter`, grouped by `keys`. */
export interface AggregateQuery {
  readonly source: string;
  readonly params: Readonly<Record<string, ParameterValue>>;
  /** True if the filter references a specific object. A metric's `rows` may depend on it. */
  readonly named: boolean;
  /** The metric's population. */
  readonly rows?: Column;
  readonly filter: readonly Predicate[];
  readonly keys: readonly Column[];
  /** Display names. They are not part of the grouping key. */
  readonly labels: readonly Column[];
  readonly measures: readonly string[];
  /** Absent for current state. */
  readonly interval?: Interval;
}

export const MAX_GROUPS = 100_000;
export const MAX_SAMPLE_ROWS = 20;
