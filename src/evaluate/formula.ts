import { getMetricGaps } from '../catalog/sources.ts';
import { Exact, ZERO } from '../model/decimal.ts';
import { SECONDS_PER_UNIT } from '../model/format-value.ts';
import type { MetricQueryPlan } from '../model/plan.ts';
import { DAY, type Interval } from '../model/time.ts';
import { getDuration } from '../model/windows.ts';
import type { GroupAggregate } from './group-key.ts';

export interface Amount {
  readonly value: Exact | null;
  /** True if the true value exceeds `value`. */
  readonly beyond?: boolean;
}

/** A sum over no rows is NULL in SQL, and 0 here. */
export const getMeasureTotal = (aggregate: GroupAggregate | undefined, measure: string): Exact =>
  Exact(aggregate?.measures[measure] ?? 0);

const divideOrNull = (numerator: Exact, denominator: Exact) => (denominator.eq(0) ? null : numerator.div(denominator));

function computeAge(aggregate: GroupAggregate, measure: string, unit: string, period: Interval): Amount {
  const [since, start] = [getMeasureTotal(aggregate, measure).times(1000), period.from];
  const beyond = since.lt(start);
  const elapsed = Exact(period.to).minus(beyond ? start : since);
  return { value: (elapsed.lt(0) ? ZERO : elapsed).div(1000 * (SECONDS_PER_UNIT[unit] ?? 1)), beyond };
}

function computeUnscaledValue(
  { metric, params }: MetricQueryPlan,
  aggregate: GroupAggregate,
  period: Interval,
): Exact | null {
  if (metric.ratio) {
    const [numerator, denominator] = metric.ratio.map((factors) =>
      [factors].flat().reduce((product, measure) => product.times(getMeasureTotal(aggregate, measure)), Exact(1)),
    ) as [Exact, Exact];
    return divideOrNull(numerator.times(metric.unit === 'percent' ? 100 : 1), denominator);
  }
  if (metric.monthly) {
    const totals = metric.monthly.map((measure) => getMeasureTotal(aggregate, measure as string));
    const [sum, runs, allRuns = runs] = totals as [Exact, Exact, Exact?];
    const runsPerMonth = params.runs_per_month;
    if (typeof runsPerMonth === 'string') return divideOrNull(sum.times(runsPerMonth), runs);
    return divideOrNull(sum.times(allRuns).times(30 * DAY), runs.times(getDuration(period)));
  }
  const value = aggregate.measures[metric.value as string] ?? (metric.empty ? 0 : null);
  return value === null ? null : Exact(value);
}

/** Computes a metric's value from one group's measures in one period. For a forecast, see `projectPeriodEnd`. */
export function computeAmount(
  queryPlan: MetricQueryPlan,
  aggregate: GroupAggregate | undefined,
  period: Interval,
): Amount {
  const { metric } = queryPlan;
  if (!aggregate) return { value: metric.empty ? ZERO : null };
  // Rows in a gap have no time, which must not be read as a time before the window.
  const hasGap = () => getMetricGaps(metric).some(({ measure }) => getMeasureTotal(aggregate, measure).gt(0));
  if (metric.age && aggregate.measures[metric.age] === null && hasGap()) return { value: null };
  if (metric.age) return computeAge(aggregate, metric.age, metric.unit, period);
  const value = computeUnscaledValue(queryPlan, aggregate, period);
  return { value: value && metric.divide_by ? value.div(metric.divide_by) : value };
}
