import { getForecastPeriods } from '../cost/forecast.ts';
import { getIngestionLag, getSettlementLag, getSettlementTime } from '../cost/settlement.ts';
import { getMaxSpanDays } from '../model/calendar.ts';
import type { MeasurementSpec } from '../model/check.ts';
import type { PlannedCheck, PlannedWindow } from '../model/plan.ts';
import { DAY, getStartOfDay } from '../model/time.ts';
import {
  CALENDAR_WINDOWS,
  getDuration,
  getPeriodEnd,
  RETENTION_WINDOW,
  resolvePeriods,
  type Window,
} from '../model/windows.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { planEarlierWindow } from './earlier-window.ts';
import { getRetainedDays, type PlanContext, planLookback } from './lookback.ts';
import { readWindow } from './window.ts';

const MAX_COMPARED_DAYS = { usual: 7, year_before: 365 } as const;

function validateNoOverlap(
  { compare }: MeasurementSpec,
  window: Window,
  length: number,
  reportDiagnostic: ReportDiagnostic,
): void {
  if (!compare || compare === 'previous_period') return;
  const days = window.kind === 'calendar' ? getMaxSpanDays(window, 1) : length / DAY;
  if (days <= MAX_COMPARED_DAYS[compare] || (compare === 'year_before' && window.name === 'year_to_date')) return;
  reportDiagnostic(
    'compare',
    'overlapping_periods',
    `${window.name} would overlap the period that ${compare} compares it with`,
    {
      hint: `Use a window of up to ${MAX_COMPARED_DAYS[compare]}d, or compare: previous_period.`,
    },
  );
}

/** Resolves the periods of a windowed query, and validates them against the retention of its tables. */
export function planTime(
  spec: MeasurementSpec,
  { queryPlan, by, ...tableSets }: Pick<PlannedCheck, 'queryPlan' | 'by' | 'tables' | 'optionalTables'>,
  context: PlanContext,
  reportDiagnostic: ReportDiagnostic,
  defaultWindow?: string,
): PlannedWindow | undefined {
  const { metric, source } = queryPlan.kind === 'metric' ? queryPlan : {};
  const tables = [...tableSets.tables, ...tableSets.optionalTables];
  const implied = metric?.month_end ? 'month_to_date' : source?.lookback;
  const raw = spec.window ?? implied ?? defaultWindow;
  if (raw === undefined) {
    return reportDiagnostic('', 'missing_window', `${spec.id} reads events, so it needs a window`, {
      hint: 'Add one, such as window: 30d or window: month_to_date.',
    });
  }
  const window = readWindow(
    raw,
    Math.max(1, Math.floor(getRetainedDays(tables, context))),
    context.fiscalYearStart,
    reportDiagnostic,
  );
  if (!window) return undefined;
  const [lag, settlementLag] = [getIngestionLag(tables), getSettlementLag(tables)];
  const periods = resolvePeriods(window, spec.compare, context.asOf, settlementLag);
  validateNoOverlap(spec, window, getDuration(periods.current), reportDiagnostic);

  const { current } = periods;
  const periodEnd = getPeriodEnd(window, current);
  const isClosed = window.kind === 'calendar' && CALENDAR_WINDOWS[window.name].closed;
  const canForecast = periodEnd !== undefined && !isClosed && !spec.compare;
  if (metric?.month_end && !canForecast) {
    return reportDiagnostic(
      spec.compare ? 'compare' : 'window',
      'bad_window',
      'a forecast needs one period with an end to project to',
      {
        hint: 'Use week_to_date, month_to_date, quarter_to_date, year_to_date or { from, to }, with no compare.',
      },
    );
  }
  if (
    spec.subject.kind === 'metric' &&
    metric?.month_end &&
    spec.subject.with.opening_balance !== undefined &&
    by.length > 0
  ) {
    reportDiagnostic(
      'with/opening_balance#',
      'bad_parameter',
      'opening_balance is one amount, so it cannot be used with `by`',
      {
        hint: 'Write one check for each group, with `where`.',
      },
    );
  }
  // A period that has ended and settled has nothing left to project.
  const hasForecast =
    canForecast &&
    !by.some(({ timeGrain }) => timeGrain) &&
    (metric?.month_end
      ? periodEnd > getStartOfDay(getSettlementTime(context.asOf, settlementLag))
      : metric?.forecast !== undefined && periodEnd > context.asOf);
  const isStateSearch = spec.window === undefined && !spec.compare && source?.lookback !== undefined;
  const lookback = planLookback(window, spec.compare, tables, context, reportDiagnostic);
  const requiredHistoryStart = window.name === RETENTION_WINDOW ? context.asOf : undefined;
  const forecast = hasForecast
    ? getForecastPeriods({ ...current, to: context.asOf }, periodEnd, settlementLag)
    : undefined;
  const earlier = spec.compare ? undefined : planEarlierWindow(window, settlementLag, lookback.retentionDays, context);
  return { ...periods, requiredHistoryStart, window, lag, settlementLag, earlier, forecast, isStateSearch, lookback };
}
