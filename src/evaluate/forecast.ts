import type { ForecastPeriods, ForecastTotals } from '../cost/forecast.ts';
import { findCrossingDay, projectRange } from '../cost/forecast.ts';
import { listPeriodStarts } from '../model/calendar.ts';
import { findViolatedBound, getBounds } from '../model/conditions.ts';
import { type Exact, formatDecimal } from '../model/decimal.ts';
import { type Field, getRequestKey, type QueryRequest } from '../model/plan.ts';
import { DAY, formatIsoDate, type Interval } from '../model/time.ts';
import type { Condition, Outcome } from '../results/document.ts';
import { type EvaluationContext, getReadableCoverage } from './context.ts';
import { getMeasureTotal } from './formula.ts';
import { createDimensionValue, type DimensionValue, getGroupId } from './group-key.ts';
import type { SelectedValue } from './metric-value.ts';

const DAY_FIELD: Field = { name: 'day', dimension: {}, keys: [] };

/** The group's total on each day of `interval`. Empty if `request` is pending or failed. */
function requestDailyTotals(
  context: EvaluationContext,
  request: QueryRequest,
  interval: Interval,
  key: readonly DimensionValue[],
): Exact[] {
  const measure = context.metricPlan?.metric.month_end;
  if (!measure) return [];
  const state = context.requestQuery(request);
  if (state.status !== 'loaded') return [];
  return listPeriodStarts({ unit: 'day' }, interval).map((day) =>
    getMeasureTotal(
      state.findGroup(getGroupId([...key, createDimensionValue(DAY_FIELD, [String(day / DAY)])])),
      measure,
    ),
  );
}

/** Removes the days of `history` that the tables do not wholly cover from `dailyTotals`. */
function selectCoveredDays(context: EvaluationContext, { history }: ForecastPeriods, dailyTotals: readonly Exact[]) {
  const earliest = Math.max(
    ...context.planned.tables.map((table) => getReadableCoverage(context, table)?.earliest ?? 0),
  );
  return dailyTotals.filter((_, index) => history.from + index * DAY >= earliest);
}

/** The date on which the upper limit is exceeded or, if there is none, on which the lower limit is met. */
function findCrossingDate(
  totals: ForecastTotals,
  periods: ForecastPeriods,
  dailyTotals: readonly Exact[],
  expect: Condition,
  requestEarlyTotals: () => Exact[],
) {
  const { upper, lower } = Object.groupBy(getBounds(expect), ({ side }) => side);
  const hasCrossed = (total: Exact) =>
    upper ? findViolatedBound(total, upper) !== undefined : findViolatedBound(total, lower ?? []) === undefined;
  if (!upper && !lower) return undefined;
  let day = findCrossingDay(totals, periods, dailyTotals, hasCrossed);
  if (
    day === undefined &&
    dailyTotals.length > 0 &&
    periods.start < periods.history.from &&
    hasCrossed(totals.recorded)
  )
    day = findCrossingDay(totals, periods, [...requestEarlyTotals(), ...dailyTotals], hasCrossed);
  return day === undefined ? undefined : formatIsoDate(day);
}

/** The range of a forecast, and the date on which it crosses its limit. */
export function describeForecast(
  context: EvaluationContext,
  { key, forecastTotals, limits }: SelectedValue,
): Pick<Outcome, 'forecast_range' | 'crossing_date'> {
  const periods = context.planned.time?.forecast;
  if (!periods || !forecastTotals) return {};
  const { start, history } = periods;
  const request = { kind: 'forecast_history' } as const;
  const hasHistory = context.observations.queryResults.has(getRequestKey(request));
  const dailyTotals = hasHistory ? requestDailyTotals(context, request, history, key) : [];
  const requestEarlyTotals = () =>
    requestDailyTotals(context, { kind: 'forecast_early_days' }, { from: start, to: history.from }, key);
  const range = projectRange(forecastTotals, periods, selectCoveredDays(context, periods, dailyTotals));
  return {
    forecast_range: range && { low: formatDecimal(range.low), high: formatDecimal(range.high) },
    crossing_date: findCrossingDate(forecastTotals, periods, dailyTotals, limits.expect, requestEarlyTotals),
  };
}
