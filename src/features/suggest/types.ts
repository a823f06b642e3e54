import type { Decimal, Results, Timestamp } from '../../results/document.ts';
import type { PriceBasis } from '../../results/price-basis.ts';

/** A whole month, or where there is none, the whole days on record. */
export interface BudgetPeriod {
  /** Such as `2027-02`. */
  readonly name: string;
  readonly from: Timestamp;
  readonly to: Timestamp;
}

export interface SuggestedBudget {
  /** The filter of its check. `null` is "missing". */
  readonly where: Readonly<Record<string, string | null>>;
  /** Each dimension's value as a person knows it, such as a job's name. */
  readonly key: Readonly<Record<string, string | null>>;
  /** For each of the periods. */
  readonly spend: readonly Decimal[];
  /** Why the spend may not be whole. */
  readonly doubts: readonly string[];
  readonly limit: Decimal;
}

export interface Suggestions extends Pick<Results, 'target' | 'synthetic' | 'as_of'> {
  readonly currency: string;
  /** Unset if amounts are at list price, in the price table's currency. */
  readonly pricing?: PriceBasis;
  /** In percent. */
  readonly headroom: Decimal;
  /** Earliest first. */
  readonly periods: readonly BudgetPeriod[];
  /** Where the evidence is shorter than was requested, and which groups have no budget. */
  readonly notes: readonly string[];
  /** Largest first. */
  readonly budgets: readonly SuggestedBudget[];
}
