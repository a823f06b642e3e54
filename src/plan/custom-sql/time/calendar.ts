import { EngineError, type Rows } from '../../../model/engine.ts';
import { DAY, getStartOfDay, HOUR, type Instant, type Interval, parseInstant } from '../../../model/time.ts';

/** Runs a Databricks SQL query that reads no table. */
export type ExecuteLocalSql = (sql: string) => Promise<Rows>;

/** The calendar's TIMESTAMP column. */
export const INSTANT_COLUMN = 'lakegate_instant';

export const ALL_TIME: readonly Interval[] = [{ from: -Infinity, to: Infinity }];

/** Longer than any table's retention. */
const PAST_DAYS = 3700;
const FUTURE_DAYS = 2;
const HOURLY_DAYS = 40;

/**
 * Samples both sides of every midnight, of the clock's time on every day, of every recent hour and of every time
 * literal in `condition`. A bound is therefore exact if it is one of those, and otherwise falls on the right day.
 */
function renderCalendarQuery(condition: string, clock: Instant): string {
  const today = getStartOfDay(clock);
  const renderSeries = (origin: Instant, step: number, pastDays: number) =>
    `SELECT ${origin} + id * ${step} AS millis FROM range(${(-pastDays * DAY) / step}, ${(FUTURE_DAYS * DAY) / step})`;
  const literals = Array.from(condition.matchAll(/'([^']*)'/g), ([, text = '']) => parseInstant(text) ?? []).flat();
  const samples = [
    renderSeries(today, DAY, PAST_DAYS),
    renderSeries(clock, DAY, PAST_DAYS),
    renderSeries(today, HOUR, HOURLY_DAYS),
    ...(literals.length > 0 ? [`SELECT explode(array(${literals.join('L, ')}L))`] : []),
  ];
  return `WITH samples AS (SELECT DISTINCT millis - id AS millis FROM (${samples.join(' UNION ALL ')}), range(2)),
outcomes AS (SELECT millis, (${condition}
) AS outcome FROM (SELECT millis, timestamp_millis(millis) AS ${INSTANT_COLUMN} FROM samples))
SELECT millis, previous_millis, outcome FROM (
  SELECT millis, outcome, lag(millis) OVER (ORDER BY millis) AS previous_millis, lag(outcome) OVER (ORDER BY millis) AS previous_outcome
  FROM outcomes
) WHERE previous_millis IS NULL OR outcome IS DISTINCT FROM previous_outcome ORDER BY millis`;
}

/**
 * The intervals in which `condition` can equal `outcome`. Each extends to the neighbouring samples, so it is never too
 * small. A condition that the local engine cannot evaluate can be met at any time.
 */
export async function evaluateOverCalendar(
  condition: string,
  outcome: boolean,
  clock: Instant,
  execute: ExecuteLocalSql,
): Promise<readonly Interval[]> {
  try {
    const { rows } = await execute(renderCalendarQuery(condition, clock));
    return rows.flatMap(([, previous, value], index) =>
      value === String(outcome)
        ? { from: previous ? Number(previous) + 1 : -Infinity, to: Number(rows[index + 1]?.[0] ?? Infinity) }
        : [],
    );
  } catch (failure) {
    if (failure instanceof EngineError) return ALL_TIME;
    throw failure;
  }
}

/** The union of `intervals`, as disjoint intervals in order. */
export function mergeIntervals(intervals: readonly Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const interval of intervals.toSorted((a, b) => (a.from < b.from ? -1 : 1))) {
    const last = merged.at(-1);
    if (last && interval.from <= last.to) merged[merged.length - 1] = { ...last, to: Math.max(last.to, interval.to) };
    else merged.push(interval);
  }
  return merged;
}

export const intersectIntervals = (left: readonly Interval[], right: readonly Interval[]): Interval[] =>
  mergeIntervals(
    left
      .flatMap((a) => right.map((b) => ({ from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) })))
      .filter(({ from, to }) => from < to),
  );
