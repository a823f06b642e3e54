import { getRetention } from '../../catalog/tables.ts';
import { getSettledUsageEnd } from '../../cost/settlement.ts';
import type { Measurement } from '../../evaluate/measurement.ts';
import type { Table } from '../../model/formats/table.ts';
import type { Interval } from '../../model/time.ts';
import { DAY, formatIsoDate, formatIsoTime, getStartOfDay, getStartOfMonth } from '../../model/time.ts';
import { getDuration } from '../../model/windows.ts';
import { assertReadable, measureMetrics } from '../../runtime/measure-metrics.ts';
import type { Session } from '../../runtime/session.ts';
import type { BudgetPeriod } from './types.ts';

const WEEK = 7 * DAY;

export interface MeasuredPeriod extends BudgetPeriod {
  readonly cost: Measurement;
}

export interface SpendHistory {
  /** Only the periods that the usage table covers completely. */
  readonly periods: readonly MeasuredPeriod[];
  /** The spend since the last complete month. */
  readonly currentMonth?: Measurement;
  readonly isWholeMonths: boolean;
}

async function measureCost(session: Session, by: readonly string[], intervals: readonly Interval[]) {
  const measurements = await measureMetrics(
    session,
    intervals.map(({ from, to }) => ({
      metric: 'cost',
      by,
      verifyValues: true,
      window: { from: formatIsoTime(from), to: formatIsoTime(to) },
    })),
  );
  assertReadable(measurements);
  return measurements;
}

const createPeriod = (name: string, { from, to }: Interval, cost: Measurement): MeasuredPeriod => ({
  name,
  from: formatIsoTime(from),
  to: formatIsoTime(to),
  cost,
});

const isCovered = ({ issue }: Measurement) =>
  issue?.reason !== 'history_too_short' && issue?.reason !== 'data_not_arrived';

/** Measures spend in the last `monthCount` complete, settled and retained months. If there is none, in complete weeks. */
export async function measureSpendHistory(
  session: Session,
  by: readonly string[],
  monthCount: number,
): Promise<SpendHistory> {
  const { asOf, now, target, catalog, coverage } = session.context;
  const settledEnd = getSettledUsageEnd(session.context);
  const retentionDays = getRetention(catalog.tables.get('billing.usage') as Table, target) as number;
  const retentionStart = (target.type === 'databricks' ? now : asOf) - retentionDays * DAY;
  const months = Array.from({ length: monthCount }, (_, index) => ({
    from: getStartOfMonth(settledEnd, index - monthCount),
    to: getStartOfMonth(settledEnd, index - monthCount + 1),
  })).filter(({ from }) => from >= retentionStart);
  const monthToDate = { from: Math.max(retentionStart, getStartOfMonth(settledEnd)), to: asOf };
  const costs = await measureCost(session, by, [...months, monthToDate]);
  const periods = months
    .map((month, index) => createPeriod(formatIsoDate(month.from).slice(0, 7), month, costs[index] as Measurement))
    .filter(({ cost }) => isCovered(cost));
  if (periods.length > 0) return { periods, currentMonth: costs.at(-1), isWholeMonths: true };

  const usage = await coverage.get('billing.usage');
  if (usage?.kind !== 'readable' || !usage.earliest || !usage.latest) return { periods: [], isWholeMonths: false };
  const to = Math.min(settledEnd, getStartOfDay(usage.latest));
  const recordedDuration = to - Math.max(retentionStart, usage.earliest);
  // Complete weeks have weekdays and weekends in their true proportion.
  const weeks = { from: to - Math.min(4, Math.floor(recordedDuration / WEEK)) * WEEK, to };
  const [cost] = getDuration(weeks) > 0 ? await measureCost(session, by, [weeks]) : [];
  const name = `${formatIsoDate(weeks.from)} to ${formatIsoDate(to - DAY)}`;
  return { periods: cost && isCovered(cost) ? [createPeriod(name, weeks, cost)] : [], isWholeMonths: false };
}
