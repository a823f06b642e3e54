import type { Column } from './aggregate-query.ts';
import type { TimeGrain } from './calendar.ts';
import type { Filter } from './check.ts';
import type { Dimension } from './formats/source.ts';
import type { TagRule } from './pricing.ts';

/** A dimension as a check uses it. */
export interface Field {
  /** As written, such as `tag.team`. */
  readonly name: string;
  readonly dimension: Dimension;
  /** For a tag that has an entry under the project's `tags`. */
  readonly tagRule?: TagRule;
  readonly keys: readonly Column[];
  readonly label?: Column;
  /** Set for `day`, `week` and `month`, whose key is the epoch day on which the period starts. */
  readonly timeGrain?: TimeGrain;
  /** For a key of custom SQL, its entry in `ColumnOrigins`. */
  readonly origins?: readonly string[];
}

export interface FieldFilter extends Filter {
  readonly field: Field;
}
