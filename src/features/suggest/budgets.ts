import type { DimensionValue } from '../../evaluate/group-key.ts';
import { getMarkedIds, getObjectIds, toGroupKey } from '../../evaluate/group-key.ts';
import { getMeasuredValues } from '../../evaluate/measurement.ts';
import { Exact, formatDecimal, ZERO } from '../../model/decimal.ts';
import { DAY } from '../../model/time.ts';
import type { SpendHistory } from './periods.ts';
import type { SuggestedBudget } from './types.ts';

const MAX_MONTH_DURATION = 31 * DAY;

/** Why a group has a budget or not: it has `stopped` spending, is `new` this month, is `unpriced`, or is `free`. */
export type BudgetKind = 'budget' | 'stopped' | 'new' | 'unpriced' | 'free';

interface GroupSpend extends Pick<SuggestedBudget, 'where' | 'key'> {
  /** One amount per period, then the current month's. */
  readonly amounts: Exact[];
  readonly issues: string[];
}

/** An object is filtered by workspace and id, since names change and are not unique. */
function createFilter(key: readonly DimensionValue[]): SuggestedBudget['where'] {
  const objectIds = getObjectIds(key) ?? {};
  const entries = key.flatMap((value) => {
    const [{ name }, ids] = [value.field, getMarkedIds(value)];
    if (!Object.hasOwn(objectIds, name)) return [[name, value.label]];
    return [...(ids.length > 1 && ids[0] ? [['workspace_id', ids[0]]] : []), [name, ids.at(-1)]];
  });
  return Object.fromEntries(entries);
}

function collectGroupSpend({ periods, currentMonth }: SpendHistory): GroupSpend[] {
  const groups = new Map<string, GroupSpend>();
  const measurements = [...periods.map(({ cost }) => cost), ...(currentMonth ? [currentMonth] : [])];
  for (const [index, measurement] of measurements.entries()) {
    for (const { key, value, blockingIssue } of getMeasuredValues(measurement)) {
      const where = createFilter(key);
      const { amounts, issues } = groups.get(JSON.stringify(where)) ?? {
        amounts: measurements.map(() => ZERO),
        issues: [] as string[],
      };
      amounts[index] = (amounts[index] as Exact).plus(value ?? 0);
      if (blockingIssue?.reason === 'unpriced_usage' || blockingIssue?.reason === 'ambiguous_price') {
        issues.push(`${periods[index]?.name ?? 'Since then'}: ${blockingIssue.message}`);
      }
      // The latest period's label replaces an earlier one.
      groups.set(JSON.stringify(where), { where, key: toGroupKey(key), amounts, issues });
    }
  }
  return [...groups.values()];
}

/** Rounds up to an integer with three significant digits. */
const roundUpLimit = (value: Exact) => value.round(0, Exact.roundUp).prec(3, Exact.roundUp);

/** A limit for each group, largest first: its highest period, scaled to 31 days, plus `headroom` percent. */
export function proposeBudgets(history: SpendHistory, headroom: Exact): Map<BudgetKind, SuggestedBudget[]> {
  const { periods } = history;
  const proposals = collectGroupSpend(history).map(({ where, key, amounts, issues }) => {
    const highest = periods
      .map(({ from, to }, index) =>
        (amounts[index] as Exact).times(MAX_MONTH_DURATION).div(Date.parse(to) - Date.parse(from)),
      )
      .reduce((maximum, amount) => (amount.gt(maximum) ? amount : maximum), ZERO);
    const limit = formatDecimal(roundUpLimit(highest.times(headroom.plus(100)).div(100)));
    const isSpending = amounts.slice(periods.length - 1).some((amount) => amount.gt(0));
    const kindWithoutSpend = issues.length > 0 ? 'unpriced' : isSpending ? 'new' : 'free';
    const kind: BudgetKind = highest.gt(0) ? (isSpending ? 'budget' : 'stopped') : kindWithoutSpend;
    return {
      kind,
      budget: { where, key, doubts: issues, spend: amounts.slice(0, periods.length).map(formatDecimal), limit },
    };
  });
  proposals.sort(
    ({ budget: a }, { budget: b }) =>
      Exact(b.limit).cmp(a.limit) || (JSON.stringify(a.where) < JSON.stringify(b.where) ? -1 : 1),
  );
  const byKind = Map.groupBy(proposals, ({ kind }) => kind);
  return new Map(Array.from(byKind, ([kind, group]) => [kind, group.map(({ budget }) => budget)]));
}
