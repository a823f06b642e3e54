import type { ForecastTotals } from '../cost/forecast.ts';
import type { Exact } from '../model/decimal.ts';
import type { EarlierWindow, Limits } from '../model/plan.ts';
import type { Outcome, Reason } from '../results/document.ts';
import type { DimensionValue } from './group-key.ts';
import type { TimeBucket } from './time-buckets.ts';

/** One value to evaluate: a group's, or that of an ungrouped check. */
export interface MetricValue {
  readonly key: readonly DimensionValue[];
  readonly value: Exact | null;
  /** Set if the true value exceeds `value`: `new` is growth from zero, and `at_least` an age older than the window. */
  readonly beyond?: Extract<Outcome['reading'], 'new' | 'at_least'>;
  readonly periodValues?: {
    readonly current: Exact | null;
    readonly baseline: Exact | null;
    /** The value in each earlier period. `baseline` is their median. */
    readonly baselines: readonly (Exact | null)[];
  };
  readonly forecast?: Exact | null;
  /** The terms of `forecast`, or of `value` if that is a forecast. */
  readonly forecastTotals?: ForecastTotals;
  /** The same group in the check's earlier window, if an upper limit is tested there. */
  readonly earlier?: Pick<MetricValue, 'value' | 'rowCount' | 'gaps'> & { readonly window: EarlierWindow };
  /** The row count that `min_rows` is compared with. */
  readonly rowCount: number;
  /** True if no period has a row for this group. */
  readonly isEmpty: boolean;
  /** The number of affected rows, by reason. */
  readonly gaps: { readonly [reason in Reason]?: { readonly current: number; readonly baseline: number } };
  /** Set under `by: [day]`, `[week]` or `[month]`. */
  readonly bucket?: TimeBucket;
}

export const hasGaps = ({ gaps }: Pick<MetricValue, 'gaps'>): boolean =>
  Object.values(gaps).some(({ current, baseline }) => current + baseline > 0);

export interface MetricValues {
  readonly values: readonly MetricValue[];
  /** The groups that have rows only in the earlier window. They are evaluated if it shows a finding. */
  readonly earlierValues?: readonly MetricValue[];
  /** Creates the value of a group that has no rows. */
  createEmptyValue(key: readonly DimensionValue[]): MetricValue;
}

export interface SelectedValue extends MetricValue {
  readonly limits: Limits;
  readonly owner?: string;
  /** Set if the earlier window exceeds a limit. `recorded` is the value of the check's own window. */
  readonly earlierBreach?: { readonly window: EarlierWindow; readonly value: Exact; readonly recorded: Exact | null };
  /** Set if the value is not compared with the limits. */
  readonly exclusion?: { readonly why: string; readonly isNegligible: boolean };
}
