import type { Bound } from '../model/conditions.ts';
import type { Field, PlannedWaiver, RunContext } from '../model/plan.ts';
import { DAY, formatIsoDate } from '../model/time.ts';
import type { GroupKey, WaiverResult } from '../results/document.ts';
import type { EvaluationContext } from './context.ts';
import { markIfPersonal } from './group-key.ts';
import { createGroupMatcher } from './matcher.ts';
import type { MetricValue } from './metric-value.ts';

/** With a lower limit, `up_to` is the minimum value. */
function isWithinWaiver({ upTo }: PlannedWaiver, { value, beyond }: MetricValue, { side }: Bound): boolean {
  if (upTo === undefined) return true;
  if (!value || (beyond && value.lte(upTo))) return false;
  return side === 'upper' ? value.lte(upTo) : value.gte(upTo);
}

const markWaiverMatch = ({ match }: PlannedWaiver, by: readonly Field[]): GroupKey =>
  Object.fromEntries(
    Object.entries(match).map(([name, value]) => {
      const field = by.find((candidate) => candidate.name === name);
      return [name, value && field ? markIfPersonal(field, value) : value];
    }),
  );

/** A reason that contains the waived identity must not reveal it. */
export const markWaiverReason = ({ match, reason }: PlannedWaiver, by: readonly Field[]): string =>
  by.reduce((text, field) => {
    const value = match[field.name]?.trim();
    return value ? text.replace(new RegExp(RegExp.escape(value), 'gi'), (name) => markIfPersonal(field, name)) : text;
  }, reason);

/** A backdated as-of time must not reactivate an expired waiver. */
export const isWaiverActive = ({ until }: PlannedWaiver, { now, asOf }: Pick<RunContext, 'now' | 'asOf'>): boolean =>
  Math.max(now, asOf) < until + DAY;

/** Finds the waiver that covers a breach, and tracks the state of each waiver. */
export function createWaiverTracker({ planned, thresholds, runContext }: EvaluationContext) {
  const states = new Map(
    thresholds.waivers.map((waiver): [PlannedWaiver, WaiverResult['state']] => [
      waiver,
      isWaiverActive(waiver, runContext) ? 'unused' : 'expired',
    ]),
  );
  const findActiveWaivers = createGroupMatcher(thresholds.waivers.filter((waiver) => states.get(waiver) !== 'expired'));
  return {
    findCovering(metricValue: MetricValue, violatedBound: Bound): PlannedWaiver | undefined {
      const activeWaivers = findActiveWaivers(metricValue.key);
      const waiver = activeWaivers.find((candidate) => isWithinWaiver(candidate, metricValue, violatedBound));
      for (const candidate of waiver ? [] : activeWaivers) states.set(candidate, 'exceeded');
      if (waiver && states.get(waiver) === 'unused') states.set(waiver, 'applied');
      return waiver;
    },
    getResults: (): WaiverResult[] =>
      Array.from(states, ([waiver, state]) => ({
        match: markWaiverMatch(waiver, planned.by),
        up_to: waiver.upTo,
        until: formatIsoDate(waiver.until),
        reason: markWaiverReason(waiver, planned.by),
        state,
      })),
  };
}
