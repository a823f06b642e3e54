import type { Decimal, TableEvidence, Timestamp } from '../../results/document.ts';
import type { PriceBasis } from '../../results/price-basis.ts';

/** What `lakegate doctor` finds. */
export interface Diagnosis {
  readonly project: string;
  readonly target: string;
  readonly synthetic: boolean;
  readonly as_of: Timestamp;
  readonly connection: ConnectionDiagnosis;
  /** Every table that a source or one of the project's checks reads. Empty if there is no connection. */
  readonly tables: readonly TableDiagnosis[];
  /** The missing `GRANT` statements: `needed` for the project's checks, `optional` for the other tables. */
  readonly grants: { readonly needed: readonly string[]; readonly optional: readonly string[] };
  /** Unset if billing cannot be read. */
  readonly tag_aliases?: TagAliasDiagnosis;
  readonly check_count: number;
  /** The checks that need a table which cannot be read. */
  readonly blocked_checks: readonly string[];
  readonly exit_code: 0 | 3;
}

export interface ConnectionDiagnosis {
  readonly type: 'databricks' | 'files' | 'demo';
  /** Why no statement can run. */
  readonly problem?: string;
  readonly host?: string;
  /** The warehouse's HTTP path, or the directory of a `files` target. */
  readonly path?: string;
  readonly auth_type?: string;
  /** Where the credentials come from. */
  readonly credentials?: string;
  /** The result of `current_user()`. */
  readonly identity?: string;
}

export interface TableDiagnosis extends TableEvidence {
  /** `empty` and `stale` tables are readable. `stale`: the table should have newer rows. */
  readonly state: 'readable' | 'empty' | 'stale' | 'denied' | 'missing' | 'error';
  /** How many of the project's checks need it. */
  readonly needed_by: number;
  /** The engine's errors and notices about the table. */
  readonly messages: readonly string[];
}

/** The tag spellings of the usage between `from` and `to` that look like one value. */
export interface TagAliasDiagnosis {
  readonly from: Timestamp;
  readonly to: Timestamp;
  readonly currency: string;
  readonly pricing?: PriceBasis;
  readonly suggestions: readonly TagSuggestion[];
  /** Why the tags could not be read. */
  readonly problem?: string;
}

/** An entry for `tags` in `lakegate.yml`. It includes the keys and aliases that the entry already has. */
export interface TagSuggestion {
  readonly tag: string;
  readonly keys: readonly string[];
  readonly values: readonly (TagSpelling & { readonly aliases: readonly TagSpelling[] })[];
}

export interface TagSpelling {
  readonly value: string;
  /** The spend with exactly this spelling, apart from letter case. */
  readonly spend: Decimal;
}
