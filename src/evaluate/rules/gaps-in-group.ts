import { getMetricGaps } from '../../catalog/sources.ts';
import { formatCount } from '../../model/format-value.ts';
import type { Gap, Metric } from '../../model/formats/source.ts';
import type { PlannedMeasurement } from '../../model/plan.ts';
import { type EvaluationContext, requestDetailGroups } from '../context.ts';
import { getMeasureTotal } from '../formula.ts';
import { getGroupId } from '../group-key.ts';
import { describePriceGaps } from './price-gap-wording.ts';
import type { EvidenceRule } from './rule.ts';

const MAX_NAMED = 8;

const GUARD_ADVICE =
  ' They were counted over all usage in the window. A sql check with no HAVING and no filter on cost can count its own: return count_if(price IS NULL) AS unpriced_rows.';
const OWN_COUNT_ADVICE =
  "Their cost is unknown, and is excluded from the value. If their SKUs are free, exclude them from the query's count.";

type PriceNames = ReturnType<typeof describePriceGaps>;

const WORDING = {
  unpriced_usage: {
    seen: (count: number, { missing }: PriceNames) => `${formatCount(count, 'usage row')} matched no ${missing}`,
    advice:
      'Their cost is unknown, and is excluded from the value. If these SKUs are free, list them under unpriced_skus on the target.',
  },
  ambiguous_price: {
    seen: (count: number, { price }: PriceNames) => `${formatCount(count, 'usage row')} matched more than one ${price}`,
    advice: 'Their cost is unknown. Look for overlapping intervals in',
  },
  not_visible: {
    seen: (count: number) =>
      `On ${formatCount(count, 'row')}, a value that this check needs is redacted or was not recorded`,
    advice:
      'Run as an identity that may see it, or list not_visible under accept_incomplete to evaluate the other rows.',
  },
} as const;

type GapReason = keyof typeof WORDING;

/** For each group, the values that identify its affected rows, such as their SKUs. */
function findGapValues(context: EvaluationContext, { by, measure }: Gap): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const aggregate of by ? requestDetailGroups(context, { kind: 'gaps', dimension: by }) : []) {
    if (getMeasureTotal(aggregate, measure).lte(0)) continue;
    names
      .getOrInsertComputed(getGroupId(aggregate.key.slice(0, -1)), () => [])
      .push(aggregate.key.at(-1)?.label ?? '(none)');
  }
  return names;
}

function formatNames(names: readonly string[]): string {
  if (names.length === 0) return '';
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  return `: ${names.toSorted().slice(0, MAX_NAMED).join(', ')}${more}`;
}

/**
 * The gap definition that counted the affected rows. A price guard counts them over the whole window, not per group.
 */
function getGapCounter(
  { queryPlan, pricing }: PlannedMeasurement,
  reason: GapReason,
): { gap?: Gap; isGuard: boolean; advice: string } {
  const findGap = (metric: Metric | undefined) =>
    metric && getMetricGaps(metric).find((candidate) => candidate.reason === reason);
  const tableName = reason === 'ambiguous_price' ? ` billing.${pricing?.table ?? 'list_prices'}.` : '';
  const advice = WORDING[reason].advice + tableName;
  if (queryPlan.kind === 'metric') {
    const gap = findGap(queryPlan.metric);
    return { gap, isGuard: false, advice: gap?.advice ?? advice };
  }
  const isUnpriced = reason === 'unpriced_usage';
  if (isUnpriced && queryPlan.unpricedColumns.length > 0) return { isGuard: false, advice: OWN_COUNT_ADVICE };
  return {
    gap: findGap(queryPlan.priceGuard?.metric),
    isGuard: true,
    advice: isUnpriced ? advice + GUARD_ADVICE : advice,
  };
}

/** Affected rows make only their own group inconclusive. */
export const createGapRule =
  (reason: GapReason): EvidenceRule =>
  (context) => {
    const { planned, metricPlan: queryPlan } = context;
    let namesByGroup: Map<string, string[]> | undefined;
    return ({ key, gaps }, violatedBound) => {
      const { current = 0, baseline = 0 } = gaps[reason] ?? {};
      if (current + baseline === 0) return undefined;
      const { gap, isGuard, advice } = getGapCounter(planned, reason);
      const fields =
        reason === 'not_visible' ? [...(queryPlan?.where ?? []).map(({ field }) => field), ...planned.by] : [];
      const hiddenFields = fields.filter(({ dimension }) => dimension.hidden);
      const hidden = new Set(hiddenFields.map(({ name }) => name));
      const fieldAdvice = [...new Set(hiddenFields.map(({ dimension }) => dimension.advice ?? advice))].join(' ');
      const causes = [
        ...(gap ? [gap.expected] : []),
        ...hiddenFields.map(({ dimension }) => dimension.expected ?? dimension.unknown),
      ];
      namesByGroup ??= gap && findGapValues(context, gap);
      const names = namesByGroup?.get(getGroupId(isGuard ? [] : key)) ?? [...hidden];
      // Hidden rows are counted once, over both periods.
      const priceNames = describePriceGaps(context);
      const seen = WORDING[reason].seen(hidden.size > 0 ? current : current + baseline, priceNames);
      const priceCauses = reason === 'unpriced_usage' ? priceNames.causes : '';
      return {
        reason,
        message: `${seen}${formatNames(names)}.${priceCauses} ${gap ? advice : fieldAdvice || advice}`,
        mayOverstate: reason === 'ambiguous_price' || baseline > 0,
        // A routine gap must not turn a breach on the other rows into a result that does not block.
        isExpected: causes.length > 0 && causes.every(Boolean) && !violatedBound,
      };
    };
  };
