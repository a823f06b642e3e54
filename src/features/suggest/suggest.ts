import { getPriceBasis, getReportCurrency } from '../../cost/price-basis.ts';
import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { TIME_GRAINS } from '../../model/calendar.ts';
import { Exact, formatDecimal, isDecimal } from '../../model/decimal.ts';
import { formatCount, formatKey } from '../../model/format-value.ts';
import { filterPresent, formatFirstItems } from '../../report/wording/lists.ts';
import { containsIdentity } from '../../runtime/masking.ts';
import type { SessionOptions } from '../../runtime/options.ts';
import { describeSession } from '../../runtime/results-document.ts';
import { runInSession } from '../../runtime/session.ts';
import { proposeBudgets } from './budgets.ts';
import type { SpendHistory } from './periods.ts';
import { measureSpendHistory } from './periods.ts';
import type { SuggestedBudget, Suggestions } from './types.ts';

export { budgetsAsYaml } from './report.ts';

export interface SuggestOptions extends SessionOptions {
  /** A budget for each value of these dimensions of `cost`. With none, one for the account. */
  readonly by?: readonly string[];
  /** How many whole months to measure, from 1 to 12. The default is 3. */
  readonly months?: number | string;
  /** In percent, above the highest month. The default is 10. */
  readonly headroom?: number | string;
}

/** Keeps the file well inside the size that a check file may have. */
const MAX_BUDGETS = 1000;

/** A period that has groups has rows, so its `no_matching_rows` issue is about a tag key under `by`. */
const describeUnknownTagKey = ({ periods }: SpendHistory) =>
  periods.find(({ cost }) => cost.groups.length > 0 && cost.issue?.reason === 'no_matching_rows')?.cost.issue?.message;

function describeShortHistory({ periods, isWholeMonths }: SpendHistory, months: number): string | false {
  if (periods.length === 0)
    return 'No whole week of usage is visible in the requested months, so there is nothing to base a budget on.';
  if (!isWholeMonths)
    return 'Short evidence: no whole month of usage is visible, so whole weeks stand in for one. Suggest again once a month has ended.';
  return (
    periods.length < months &&
    `Short evidence: usage is visible for only ${periods.length} of the last ${formatCount(months, 'whole month')}.`
  );
}

const describeExclusion = (why: string, groups: readonly SuggestedBudget[] = []) =>
  groups.length > 0 &&
  `No budget, ${why}: ${formatFirstItems(groups, 10, ({ key }) => formatKey(key) || 'the account').join('; ')}.`;

/** Proposes monthly budgets from measured spend. Identities are shown by default, since filters need the real values. */
export async function suggest(options: SuggestOptions = {}): Promise<Suggestions> {
  const { by = [] } = options;
  const [months, headroom] = [Number(options.months ?? 3), String(options.headroom ?? 10).replace(/%$/, '')];
  if (!Number.isInteger(months) || months < 1 || months > 12)
    throwDiagnostic('bad_flag', 'months is a whole number from 1 to 12');
  if (!isDecimal(headroom) || Exact(headroom).lt(0))
    throwDiagnostic('bad_flag', 'headroom is a percentage, such as 10%');
  const timeGrain = TIME_GRAINS.find((grain) => by.includes(grain));
  if (timeGrain)
    throwDiagnostic('bad_grouping', `a monthly budget cannot be set by ${timeGrain}`, { hint: 'Try --by tag.team.' });

  return runInSession(options, 'show', async (session) => {
    const history = await measureSpendHistory(session, by, months);
    const proposals = proposeBudgets(history, Exact(headroom));
    const budgets = proposals.get('budget') ?? [];
    const { target, synthetic, as_of } = describeSession(session);
    const hasPseudonyms =
      !session.options.showIdentities && containsIdentity(JSON.stringify(budgets), session.project.nonPersonalTags);
    return {
      target,
      synthetic,
      as_of,
      currency: getReportCurrency(session.context.target),
      pricing: getPriceBasis(session.context.target),
      headroom: formatDecimal(Exact(headroom)),
      periods: history.periods.map(({ name, from, to }) => ({ name, from, to })),
      notes: filterPresent([
        hasPseudonyms && 'A filter that contains a pseudonym matches no rows. Run again with --show-identities.',
        describeUnknownTagKey(history),
        describeShortHistory(history, months),
        describeExclusion('since spend began only this month', proposals.get('new')),
        describeExclusion('since spend has stopped', proposals.get('stopped')),
        describeExclusion('since the usage is unpriced', proposals.get('unpriced')),
        describeExclusion(`being past the ${formatCount(MAX_BUDGETS, 'largest budget')}`, budgets.slice(MAX_BUDGETS)),
      ]),
      budgets: budgets.slice(0, MAX_BUDGETS),
    };
  });
}
