import { getFullTableName, getRetention, isEventTable, MAX_RETENTION_DAYS } from '../catalog/tables.ts';
import { getMaxSpanDays } from '../model/calendar.ts';
import type { Comparison } from '../model/check.ts';
import type { Table } from '../model/formats/table.ts';
import type { PlannedWindow, RunContext } from '../model/plan.ts';
import { DAY, formatIsoDate, getStartOfDay, type Instant } from '../model/time.ts';
import { CALENDAR_WINDOWS, getLookbackStart, resolvePeriods, type Window } from '../model/windows.ts';
import type { ReportDiagnostic } from './diagnostics.ts';

export interface PlanContext extends RunContext {
  readonly rerunOn?: Instant;
}

/** The days that a comparison adds to the lookback. `previous_period` adds the window's length instead. */
const EXTRA_DAYS = { previous_period: 0, usual: 28, year_before: 366 } as const;

const COMMON_YEAR_DAYS = 365;

/** The maximum lookback on any calendar day, so that a check that is valid today is valid every day. */
function getMaxLookbackDays(window: Window, compare: Comparison | undefined): number {
  if (window.kind === 'fixed') return 0;
  const periods = compare === 'previous_period' ? 2 : 1;
  const extra = compare ? EXTRA_DAYS[compare] : 0;
  if (window.kind === 'rolling') return (periods * window.length) / DAY + extra;
  // Day 366 of a leap year is left to `checkWindowStartRetained`, so that the window plans on a 365-day table.
  if (window.name === 'year_to_date' && !compare) return COMMON_YEAR_DAYS;
  return getMaxSpanDays(window, periods + (CALENDAR_WINDOWS[window.name].closed ? 1 : 0)) + extra;
}

function findShortestRetention(
  tables: readonly Table[],
  { target }: RunContext,
): { table: Table; retentionDays: number } | undefined {
  return tables
    .filter(isEventTable)
    .flatMap((table) => {
      const retentionDays = getRetention(table, target);
      return typeof retentionDays === 'number' ? [{ table, retentionDays }] : [];
    })
    .sort((a, b) => a.retentionDays - b.retentionDays)[0];
}

/** A warehouse expires rows by the real clock. An export never expires them. */
const getExpiryClock = ({ asOf, now, target, rerunOn = asOf }: PlanContext): Instant =>
  Math.max(asOf, rerunOn, target.type === 'databricks' ? now : asOf);

/** The days before the as-of time that all of `tables` still keep. */
export const getRetainedDays = (tables: readonly Table[], context: PlanContext): number =>
  (findShortestRetention(tables, context)?.retentionDays ?? MAX_RETENTION_DAYS) -
  (getExpiryClock(context) - context.asOf) / DAY;

function suggestWindow(window: Window, compare: Comparison | undefined, daysLeft: number, oldest: Instant): string {
  if (window.kind === 'fixed' && !compare) return `Start on ${formatIsoDate(getStartOfDay(oldest + DAY - 1))} or later`;
  const days = Math.floor((daysLeft - (compare ? EXTRA_DAYS[compare] : 0)) / (compare === 'previous_period' ? 2 : 1));
  if (days > 0) return `Use ${days}d or less`;
  return compare ? 'No window fits: drop the comparison' : 'No window fits: use a later --as-of';
}

/** Computes a check's lookback, and reports it if it exceeds the retention of an event table. */
export function planLookback(
  window: Window,
  compare: Comparison | undefined,
  tables: readonly Table[],
  context: PlanContext,
  reportDiagnostic: ReportDiagnostic,
): PlannedWindow['lookback'] {
  const { asOf, target, rerunOn = asOf } = context;
  const countedFrom = getExpiryClock(context);
  const actualDays = (countedFrom - getLookbackStart(resolvePeriods(window, compare, asOf, 0))) / DAY;
  const maxDays = getMaxLookbackDays(window, compare);
  const days = Math.ceil(Math.max(maxDays, actualDays));
  const shortest = findShortestRetention(tables, context);
  const requiredDays = window.name === 'year_to_date' && countedFrom === asOf ? maxDays : days;
  if (!shortest || requiredDays <= shortest.retentionDays) return { days, ...shortest };

  const { table, retentionDays } = shortest;
  const since = countedFrom === rerunOn ? `on ${formatIsoDate(rerunOn)}` : 'counted from today';
  const longestDayQualifier = window.kind === 'calendar' ? ' on its longest day' : '';
  const referenceQualifier = countedFrom > asOf ? ` ${since}` : '';
  const qualifier = actualDays > maxDays ? referenceQualifier : longestDayQualifier;
  const suggestion = suggestWindow(
    window,
    compare,
    retentionDays - (countedFrom - asOf) / DAY,
    countedFrom - retentionDays * DAY,
  );
  const alternative = table.fixed_retention ? '' : ', or set retention_days on the target if your account keeps more';
  const subject = compare ? `${window.name} with compare: ${compare}` : window.name;
  reportDiagnostic(
    'window',
    'past_retention',
    `${subject} exceeds the retention of ${getFullTableName(table, target)}`,
    {
      label: `needs ${days} days${qualifier}; the table keeps ${retentionDays}`,
      hint: [`${suggestion}${alternative}.`, table.beyond_retention].filter(Boolean).join('\n'),
    },
  );
  return { days, ...shortest };
}
