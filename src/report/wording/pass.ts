import { formatCount } from '../../model/format-value.ts';
import type { CheckResult } from '../../results/document.ts';
import { truncateText } from '../text/width.ts';
import { filterPresent } from './lists.ts';
import { describeOutcomes, getDetailsWithForecast, type OutcomeText } from './outcome.ts';
import { getLeadingOutcome } from './status.ts';

const MAX_NAME_LENGTH = 60;

/** A pass in one line: its value, or that of the group closest to its limit. */
export function describePass(check: CheckResult): OutcomeText {
  const [outcomeText] = describeOutcomes(check, [getLeadingOutcome(check)]) as [OutcomeText];
  const { groups = [], not_judged = [] } = check;
  const closest = groups.length > 1 ? `closest of ${formatCount(groups.length, 'group')}: ` : '';
  const details = filterPresent([
    closest + truncateText(outcomeText.name, MAX_NAME_LENGTH),
    ...getDetailsWithForecast(outcomeText),
    not_judged.length > 0 && groups.length > 0 && `${formatCount(not_judged.length, 'group')} not evaluated`,
    outcomeText.outcome.message,
  ]);
  return { ...outcomeText, details };
}
