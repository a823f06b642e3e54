import { getSettlementTime } from '../../cost/settlement.ts';
import type { Bound } from '../../model/conditions.ts';
import { findViolatedBound } from '../../model/conditions.ts';
import type { PlannedWindow } from '../../model/plan.ts';
import type { Instant } from '../../model/time.ts';
import { formatReadableTime } from '../../model/time.ts';
import { isOpenEnded } from '../../model/windows.ts';
import type { EvaluationContext } from '../context.ts';
import { computeAmount } from '../formula.ts';
import type { DimensionValue } from '../group-key.ts';
import { getGroupId } from '../group-key.ts';
import type { EvidenceRule } from './rule.ts';
import { createTooEarlyIssue } from './too-early.ts';

/** A rolling window or `yesterday` always has unsettled rows. It fails if the settled window violates the bound too. */
function isViolatedWhenSettled(
  context: EvaluationContext,
  time: PlannedWindow,
  key: readonly DimensionValue[],
  violatedBound: Bound,
): boolean | 'pending' {
  const { metricPlan, runContext } = context;
  // Custom SQL is not run twice, so it is sufficient that most of its window is settled.
  if (!metricPlan) return time.window.kind === 'rolling' && time.current.from < runContext.asOf - 2 * time.lag;
  if (time.earlier?.kind !== 'settled') return false;
  const state = context.requestQuery({ kind: 'earlier_window' });
  if (state.status !== 'loaded') return state.status === 'pending' && 'pending';
  const { value } = computeAmount(metricPlan, state.findGroup(getGroupId(key)), time.earlier);
  return Boolean(value && findViolatedBound(value, [violatedBound]));
}

function formatAdvice(
  { window, current, earlier }: PlannedWindow,
  asOf: Instant,
  lag: number,
  isMetric: boolean,
): string {
  if (earlier?.kind === 'settled' && isMetric) return 'The latest settled window met the limit.';
  if (!isOpenEnded(window, asOf)) return `It can be evaluated from ${formatReadableTime(current.to + lag)}.`;
  if (window.kind === 'rolling') return 'Use a longer window.';
  return 'To apply a lower limit to a whole period, use a window that has ended, such as last_month.';
}

export const checkRowsSettled: EvidenceRule = (context) => {
  const { planned, runContext, metricPlan, isLowerBound } = context;
  const { time } = planned;
  // Custom SQL has no settled window to fall back on, so it waits only for the usual lag.
  const lag = (metricPlan ? time?.settlementLag : time?.lag) ?? 0;
  const settlementTime = getSettlementTime(runContext.asOf, lag);
  const mayRise = time && time.current.to > settlementTime && isLowerBound && !metricPlan?.metric.month_end;
  return ({ key, bucket }, violatedBound) => {
    if (!mayRise || bucket || violatedBound?.side !== 'lower') return undefined;
    const isViolated = isViolatedWhenSettled(context, time, key, violatedBound);
    if (isViolated) return isViolated === 'pending' ? isViolated : undefined;
    return createTooEarlyIssue(
      `The value is under its lower limit, but rows from after ${formatReadableTime(settlementTime)} are still due. ${formatAdvice(time, runContext.asOf, lag, metricPlan !== undefined)}`,
    );
  };
};
