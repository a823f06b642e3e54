import type { EvidenceRule } from './rule.ts';

/** A value without a limit can never pass, so `accept_incomplete` only stops it from blocking. */
export const checkLimitDefined: EvidenceRule =
  ({ thresholds }) =>
  ({ limits: { missingLimit }, earlierBreach, rowCount }) =>
    missingLimit === undefined || (earlierBreach && rowCount === 0)
      ? undefined
      : {
          reason: 'no_limit',
          message: missingLimit,
          isNeverAccepted: true,
          isExpected: thresholds.acceptIncomplete.includes('no_limit'),
        };
