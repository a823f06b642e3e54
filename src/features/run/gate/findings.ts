import { indexOutcomes, isEvaluated } from '../../../results/compare.ts';
import type { CheckResult, Outcome } from '../../../results/document.ts';
import { isStricterCondition } from './check-settings.ts';

export const isBlockingFailure = (outcome: Outcome | undefined): boolean =>
  outcome?.blocking === true && outcome.status === 'fail';

/** A breach is standing only if the base breaches too, and its limit is no stricter than the base's. */
function isStanding(outcome: Outcome, baseOutcome: Outcome | undefined): boolean {
  if (!baseOutcome?.blocking) return false;
  if (outcome.status !== 'fail') return baseOutcome.status !== 'fail';
  return baseOutcome.status === 'fail' && !isStricterCondition(outcome.expect, baseOutcome.expect);
}

/** Marks each blocking outcome of `head` as new or standing. It stays blocking only if `canBlock` returns true. */
export function markFindings(
  head: CheckResult,
  base: CheckResult | undefined,
  canBlock: (outcome: Outcome) => boolean,
): CheckResult {
  const baseOutcomes = indexOutcomes(base);
  function markOutcome<Current extends Outcome>(outcome: Current, fingerprint: string): Current {
    if (!outcome.blocking) return outcome;
    const marked = { ...outcome, change: isStanding(outcome, baseOutcomes.get(fingerprint)) ? 'standing' : 'new' };
    return { ...marked, blocking: canBlock(marked) };
  }
  if (!head.groups?.length) return markOutcome(head, '');
  const groups = head.groups.map((group) => markOutcome(group, group.fingerprint));
  const change = groups.some((group) => group.change === 'new') ? 'new' : groups.find((group) => group.change)?.change;
  return { ...head, groups, change, blocking: groups.some(({ blocking }) => blocking) };
}

export function findNewFindings(head: CheckResult, base: CheckResult | undefined): Outcome[] {
  const baseOutcomes = indexOutcomes(base);
  return [...indexOutcomes(head)]
    .filter(([fingerprint, outcome]) => outcome.blocking && !isStanding(outcome, baseOutcomes.get(fingerprint)))
    .map(([, outcome]) => outcome);
}

/**
 * The blocking outcomes of `base` that `head` does not have. An unevaluated outcome is not lost if the head evaluates
 * the check without accepting its evidence issue, since that repairs it.
 */
export function findLostFindings(base: CheckResult, head: CheckResult | undefined): Outcome[] {
  const headOutcomes = indexOutcomes(head);
  function isLost([fingerprint, outcome]: [string, Outcome]): boolean {
    if (!outcome.blocking) return false;
    if (!head || head.severity === 'warn') return true;
    if (outcome.status === 'fail') return !isBlockingFailure(headOutcomes.get(fingerprint));
    const headOutcome = headOutcomes.get(fingerprint) ?? head;
    if (headOutcome.blocking) return false;
    if (!isEvaluated(headOutcome)) return headOutcome.reason !== 'too_early';
    return head.caveats?.some(({ reason, accepted }) => accepted && reason === outcome.reason) ?? false;
  }
  return [...indexOutcomes(base)].filter(isLost).map(([, outcome]) => outcome);
}
