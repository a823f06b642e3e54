import { getFullTableName } from '../../catalog/tables.ts';
import { FORECAST_BASIS } from '../../cost/forecast.ts';
import type { Table } from '../../model/formats/table.ts';
import type { PlannedWindow } from '../../model/plan.ts';
import { DAY, formatReadableTime, getStartOfDay, HOUR } from '../../model/time.ts';
import { type EvaluationContext, getReadableCoverage } from '../context.ts';
import { createTableRule, type EvidenceIssue } from './rule.ts';

export const createTooEarlyIssue = (message: string): EvidenceIssue => ({
  reason: 'too_early',
  message,
  isExpected: true,
});

/** The table, if any, whose history starts after the first day of a forecast's basis. */
export function findUncoveredForecastTable(context: EvaluationContext): Table | undefined {
  const { time, tables } = context.planned;
  const basis = time?.forecast?.basis;
  return basis && tables.find((table) => (getReadableCoverage(context, table)?.earliest ?? 0) >= basis.from + DAY);
}

function checkForecastBasis(context: EvaluationContext, { settlementLag, current }: PlannedWindow): string | undefined {
  if (current.from > context.runContext.asOf) return `The window starts at ${formatReadableTime(current.from)}.`;
  const table = findUncoveredForecastTable(context);
  if (!table) return undefined;
  const earliest = getReadableCoverage(context, table)?.earliest ?? 0;
  const readyTime = formatReadableTime(getStartOfDay(earliest) + FORECAST_BASIS + settlementLag);
  return `A forecast needs 7 settled days, and the first row of ${getFullTableName(table, context.runContext.target)} is from ${formatReadableTime(earliest)}. It can be made from ${readyTime}.`;
}

function checkWindowOutsideLag(
  { runContext, planned }: EvaluationContext,
  { window, current: { from }, lag: usualLag, settlementLag }: PlannedWindow,
): string | undefined {
  // A comparison uses only settled rows.
  const lag = planned.spec.compare ? settlementLag : usualLag;
  if (from < runContext.asOf - lag) return undefined;
  const advice =
    window.kind === 'rolling' ? 'Use a longer window.' : `It can be evaluated after ${formatReadableTime(from + lag)}.`;
  return `The window starts at ${formatReadableTime(from)}, and rows take up to ${lag / HOUR} h to arrive. ${advice}`;
}

/** A continuously written table has no row in the window, and is not yet stale. */
function checkLateTable(context: EvaluationContext, { current: { from } }: PlannedWindow): string | undefined {
  const { planned, runContext } = context;
  const late = planned.tables.find((table) => {
    const latest = getReadableCoverage(context, table)?.latest ?? Infinity;
    return table.stale_after_hours && latest < from && from >= runContext.asOf - table.stale_after_hours * HOUR;
  });
  return (
    late &&
    `${getFullTableName(late, runContext.target)} has no row yet from ${formatReadableTime(from)} on. Its rows can take longer than usual to arrive; run again later.`
  );
}

export const checkWindowAge = createTableRule((context) => {
  const { time, spec } = context.planned;
  if (!time) return undefined;
  const message = context.metricPlan?.metric.month_end
    ? checkForecastBasis(context, time)
    : (checkWindowOutsideLag(context, time) ?? checkLateTable(context, time));
  return message ? { ...createTooEarlyIssue(message), mayOverstate: spec.compare !== undefined } : undefined;
});
