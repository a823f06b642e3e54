import type { ParameterValue, ValueTest } from './check.ts';
import type { Field, FieldFilter } from './field.ts';
import type { Interval } from './time.ts';

/** A value that a user typed. A check cannot pass unless the value exists. */
export interface ValueReference {
  /** The name of the source that has `field`. */
  readonly source: string;
  readonly field: Field;
  /** Unset if the reference is to the key of a tag dimension. */
  readonly value?: string;
  /** True if `value` is a LIKE pattern. */
  readonly isPattern?: boolean;
  /** A SQL condition that a row with `value` must also meet. Custom SQL uses it to match a tag in its exact letter case. */
  readonly rows?: string;
  /** True if `value` matches in any letter case, as under `lower()` or ILIKE. */
  readonly ignoresCase?: boolean;
  /** The other operands of a `coalesce`. The value is known if any of them has it. */
  readonly alternatives?: readonly ValueReference[];
  /** True if every row that matches the check's filter has `value`, so that one such row verifies it. */
  readonly isImpliedByFilter?: boolean;
}

/** Queries one dimension of any source, independently of the check's filter. */
export interface LookupRequest {
  readonly kind: 'lookup';
  readonly source: string;
  readonly dimension: string;
  /** For a tag dimension whose map is a joined column: query the joined source, which lists the tagged objects. */
  readonly isJoinedSource?: boolean;
  /** A SQL condition that selects the rows to read. */
  readonly rows?: string;
  /** True if the dimension is compared in lower case. */
  readonly ignoresCase?: boolean;
  /** Limits the lookup to the rows that match these filters of `source`. */
  readonly where?: readonly FieldFilter[];
  readonly params: Readonly<Record<string, ParameterValue>>;
  readonly interval?: Interval;
  /** A test whose matching rows are counted, the distinct values, or the distinct key sets of a tag dimension's map. */
  readonly select: ValueTest | 'values' | 'keys';
}

/** Joins the keys of one map in the result of `select: 'keys'`. */
export const KEY_SEPARATOR = '\n';
