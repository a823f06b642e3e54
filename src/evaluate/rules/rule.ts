import type { Bound } from '../../model/conditions.ts';
import type { Instant } from '../../model/time.ts';
import type { Reason } from '../../results/document.ts';
import type { EvaluationContext } from '../context.ts';
import type { SelectedValue } from '../metric-value.ts';

/** A reason why the evidence may not support a status. */
export interface EvidenceIssue {
  readonly reason: Reason;
  /** The observation, its possible causes and the fix, for the author of a check. Code must use the other fields. */
  readonly message: string;
  /** The full name of the table that the issue is about. */
  readonly table?: string;
  /** For `history_too_short`: the time of the table's first visible row, or null if it has none. */
  readonly earliestRow?: Instant | null;
  /** For a value that matched nothing: what it may be a typo of. */
  readonly suggestions?: readonly ValueSuggestion[];
  /** If true, the issue could have raised the value, so not even a lower bound can fail. */
  readonly mayOverstate?: boolean;
  /** If true, `accept_incomplete` does not apply. */
  readonly isNeverAccepted?: boolean;
  /** If true, the outcome has `blocking: false`. */
  readonly isExpected?: boolean;
}

/** Existing values of a dimension: those `nearest` to a value that matched nothing, or `all` if there are few. */
export interface ValueSuggestion {
  readonly dimension: string;
  readonly kind: 'nearest' | 'all';
  /** Marked for masking if they are personal. */
  readonly values: readonly string[];
}

/** `pending` means that the rule requested a query that has not run. Undefined means that there is no issue. */
export type RuleResult = EvidenceIssue | 'pending' | undefined;

/** Creates the function that checks each value of one measurement. */
export type EvidenceRule = (
  context: EvaluationContext,
) => (metricValue: SelectedValue, violatedBound: Bound | undefined) => RuleResult;

/** A rule about a measurement's tables, whose result applies to all of its values. */
export const createTableRule =
  (findIssue: (context: EvaluationContext) => RuleResult): EvidenceRule =>
  (context) => {
    const result = findIssue(context);
    return () => result;
  };
