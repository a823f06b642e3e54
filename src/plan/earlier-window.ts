import { getSettlementTime } from '../cost/settlement.ts';
import { getBounds } from '../model/conditions.ts';
import type { EarlierWindow, PlannedMeasurement, PlannedWindow, RunContext } from '../model/plan.ts';
import { DAY, type Instant } from '../model/time.ts';
import { CALENDAR_WINDOWS, getDuration, RETENTION_WINDOW, resolvePeriods, type Window } from '../model/windows.ts';

/** How far into a period a to-date check also measures the period before. */
const CLOSED_PERIOD_NOTICE = 3 * DAY;

function resolveEarlierWindow(window: Window, asOf: Instant, settlementLag: number): EarlierWindow | undefined {
  const getPeriod = (instant: Instant) => resolvePeriods(window, undefined, instant, 0).current;
  const current = getPeriod(asOf);
  if (window.kind === 'rolling' || window.name === 'yesterday') {
    const settled = getPeriod(getSettlementTime(asOf, settlementLag));
    return settled.to < current.to ? { kind: 'settled', ...settled } : undefined;
  }
  const isToDate = window.kind === 'calendar' && !CALENDAR_WINDOWS[window.name].closed;
  if (!isToDate || getDuration(current) >= CLOSED_PERIOD_NOTICE) return undefined;
  return { kind: 'closed', from: getPeriod(current.from - 1).from, to: current.from };
}

/** The earlier window in which late rows can reveal a breach, clipped to `retentionDays`. */
export function planEarlierWindow(
  window: Window,
  settlementLag: number,
  retentionDays: number | undefined,
  { asOf, now, target }: RunContext,
): EarlierWindow | undefined {
  const earlier = resolveEarlierWindow(window, asOf, settlementLag);
  if (!earlier || retentionDays === undefined) return earlier;
  const retainedFrom = (target.type === 'databricks' ? Math.max(now, asOf) : asOf) - retentionDays * DAY;
  return retainedFrom < earlier.to ? { ...earlier, from: Math.max(earlier.from, retainedFrom) } : undefined;
}

/** An amount accrues over time. A count of unwanted events and a latest state are not amounts. */
function isAmount(queryPlan: PlannedMeasurement['queryPlan']): boolean {
  if (queryPlan.kind !== 'metric') return queryPlan.isLowerBound && !queryPlan.isCount;
  const { metric, source, additive } = queryPlan;
  return !source.lookback && (metric.empty === 'zero' || (additive && (metric.unit !== 'count' || !metric.empty)));
}

/**
 * True if the windows of consecutive nightly runs overlap by less than the settlement lag. A late row is then too new
 * for one run and too old for the next.
 */
function canMissLateRows(queryPlan: PlannedMeasurement['queryPlan'], time: PlannedWindow): boolean {
  const readsEvents =
    queryPlan.kind === 'metric' ? !queryPlan.source.lookback && !queryPlan.metric.age : queryPlan.isLowerBound;
  return readsEvents && time.earlier?.kind === 'settled' && getDuration(time.current) < DAY + time.settlementLag;
}

/** True if an upper limit of the check must also be tested on `time.earlier`. */
export function needsEarlierWindow({
  queryPlan,
  time,
  by,
  thresholds,
}: Pick<PlannedMeasurement, 'queryPlan' | 'time' | 'by' | 'thresholds'>): boolean {
  if (!time?.earlier || !thresholds || time.window.name === RETENTION_WINDOW) return false;
  const hasUpperLimit = [thresholds.limits, ...thresholds.groups].some(({ expect }) =>
    getBounds(expect).some(({ side }) => side === 'upper'),
  );
  if (!hasUpperLimit || canMissLateRows(queryPlan, time)) return hasUpperLimit;
  // Each window of custom SQL costs a statement.
  if (time.earlier.kind === 'closed') return queryPlan.kind === 'metric' || isAmount(queryPlan);
  // In a long enough window, a daily run sees each day both whole and settled.
  const settlesEachDay =
    by.some(({ name }) => name === 'day') && getDuration(time.current) >= time.settlementLag + 2 * DAY;
  return isAmount(queryPlan) && !settlesEachDay;
}
