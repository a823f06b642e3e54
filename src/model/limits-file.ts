import type { Decimal } from '../results/document.ts';
import type { Span } from './diagnostic.ts';
import type { Instant } from './time.ts';

/** A data row of a limits file. */
export interface LimitsRow {
  /** A value for each `by` dimension other than `month`. `null` is the group that has none. */
  readonly match: Readonly<Record<string, string | null>>;
  readonly owner?: string;
  /** `month` is the month's first midnight. A blank cell has no entry. */
  readonly amounts: readonly { readonly month: Instant; readonly amount: Decimal }[];
  readonly span: Span;
}

/** A parsed `limits_file`. */
export interface LimitsFile {
  /** As written in the check. */
  readonly path: string;
  readonly rows: readonly LimitsRow[];
  /** The first occurrence of each currency sign or code. */
  readonly currencies: ReadonlyMap<string, Span>;
}
