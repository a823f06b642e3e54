import type { Bound } from '../model/conditions.ts';
import { formatIsoDate } from '../model/time.ts';
import type { CheckResult, Outcome } from '../results/document.ts';
import type { EvaluationContext } from './context.ts';
import { describeEarlierBreach } from './earlier-window.ts';
import type { MeasuredGroup } from './measurement.ts';
import { findViolation, isAccepted } from './measurement.ts';
import { createOutcomeValues } from './outcome-values.ts';
import type { EvidenceIssue } from './rules/rule.ts';
import { createWaiverTracker, markWaiverReason } from './waivers.ts';

export interface GroupEvaluation {
  readonly group: MeasuredGroup;
  readonly outcome: Outcome;
  /** The violated bound of a failure, a waiver or an advisory warning. */
  readonly breach?: Bound;
}

export type StatusDecision = Pick<Outcome, 'status' | 'reason' | 'message' | 'blocking'>;

type Caveat = NonNullable<CheckResult['caveats']>[number];

export const decideInconclusive = (
  { reason, message, isExpected }: EvidenceIssue,
  canBlock: boolean,
): StatusDecision => ({
  status: 'inconclusive',
  reason,
  message,
  blocking: canBlock && !isExpected,
});

function decideWithinLimits({ thresholds }: EvaluationContext, group: MeasuredGroup): StatusDecision {
  const { limits, exclusion, value, beyond, isEmpty, issues } = group;
  // Accepting `no_matching_rows` never makes a missing value a pass. Only the user can accept an unverified zero.
  const acceptedIssue = issues.find(({ reason }) => reason === 'no_matching_rows');
  const hasNoValue = exclusion || !(value || beyond) || (isEmpty && thresholds.isAcceptanceFromLibrary);
  if (acceptedIssue && hasNoValue) return decideInconclusive(acceptedIssue, false);
  const shouldWarn = limits.warnIf && !exclusion && (value || beyond) && !findViolation(group, limits.warnIf);
  const message = exclusion?.isNegligible ? `Not evaluated: ${exclusion.why}.` : undefined;
  return { status: shouldWarn ? 'warn' : 'pass', reason: null, message, blocking: false };
}

/** Evaluates the groups of one check, and collects the waivers and caveats that applied. */
export function createGroupEvaluator(context: EvaluationContext, canBlock: boolean) {
  const waivers = createWaiverTracker(context);
  const caveats = new Map<string, Caveat>();

  function decideStatus(group: MeasuredGroup): StatusDecision {
    const { blockingIssue, violatedBound, issues } = group;
    const isOpenPeriodClear = blockingIssue ? blockingIssue.reason === 'too_early' : !violatedBound;
    if (group.earlierBreach?.window.kind === 'closed' && isOpenPeriodClear)
      return { status: 'warn', reason: null, ...describeEarlierBreach(context, group), blocking: false };
    if (blockingIssue) return decideInconclusive(blockingIssue, canBlock);
    if (!violatedBound) return decideWithinLimits(context, group);
    const waiver = waivers.findCovering(group, violatedBound);
    if (!waiver) return { status: canBlock ? 'fail' : 'warn', reason: null, blocking: canBlock };
    // The missing rows could raise the value above the waiver's `up_to`.
    const issue = waiver.upTo === undefined ? undefined : issues.find((candidate) => !isAccepted(context, candidate));
    if (issue) return decideInconclusive(issue, canBlock);
    const message = `Waived until ${formatIsoDate(waiver.until)}: ${markWaiverReason(waiver, context.planned.by)}`;
    return { status: 'waived', reason: null, message, blocking: false };
  }

  function evaluateGroup(group: MeasuredGroup): GroupEvaluation {
    const { blocking, ...decision } = decideStatus(group);
    const isEvaluated = decision.status !== 'inconclusive';
    for (const issue of group.issues) {
      const [{ reason, message }, accepted] = [issue, isAccepted(context, issue)];
      if (isEvaluated || (accepted && reason !== decision.reason))
        caveats.getOrInsert(reason, { reason, accepted, message });
    }
    const settledBreach = group.earlierBreach?.window.kind === 'settled' && describeEarlierBreach(context, group);
    const outcome = {
      ...settledBreach,
      ...decision,
      ...createOutcomeValues(context, group, group.issues, isEvaluated),
      blocking,
    };
    return { group, outcome, breach: isEvaluated ? group.violatedBound : undefined };
  }

  return { evaluateGroup, getWaivers: waivers.getResults, getCaveats: () => [...caveats.values()] };
}
