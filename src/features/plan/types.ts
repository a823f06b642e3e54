import type { Timestamp } from '../../results/document.ts';

/** What `lakegate plan` shows. */
export interface Plan {
  readonly project: string;
  readonly target: string;
  readonly synthetic: boolean;
  readonly as_of: Timestamp;
  readonly checks: readonly CheckPlan[];
  /** The statements of a run in which every check passes. A breach or an empty result adds follow-up queries. */
  readonly statements: readonly StatementPlan[];
}

export interface CheckPlan {
  readonly id: string;
  readonly metric: string | null;
  readonly tables: readonly string[];
  /** Null for current state. */
  readonly window: { readonly name: string; readonly from: Timestamp; readonly to: Timestamp } | null;
  /** The maximum lookback on any calendar day, and the shortest retention of the check's tables. */
  readonly reach_days: number | null;
  readonly retention_days: number | null;
  /** What is changed in custom SQL before it is sent. */
  readonly rewrites: readonly { readonly from: string; readonly to: string }[];
}

export interface StatementPlan {
  /** `probes`, a source with its joins, or `custom SQL`. */
  readonly purpose: string;
  readonly checks: readonly string[];
  readonly sql: string;
}
