import { computeMargin, getBounds } from '../model/conditions.ts';
import { type Exact, formatDecimal } from '../model/decimal.ts';
import type { Outcome } from '../results/document.ts';
import type { EvaluationContext } from './context.ts';
import { describeForecast } from './forecast.ts';
import type { SelectedValue } from './metric-value.ts';
import type { EvidenceIssue } from './rules/rule.ts';

type OutcomeValues = Omit<Outcome, 'status' | 'reason' | 'message' | 'blocking'>;

const formatOptional = (value: Exact | null | undefined) => value && formatDecimal(value);

function getReading(
  context: EvaluationContext,
  metricValue: SelectedValue,
  issues: readonly EvidenceIssue[],
  isEvaluated: boolean,
): Outcome['reading'] {
  const { beyond, value, periodValues, isEmpty } = metricValue;
  if (beyond || !value || periodValues) return beyond;
  const hasNoRows = context.empty === 'none_recorded' || (isEmpty && context.empty);
  if (isEvaluated && value.eq(0) && hasNoRows) return 'none_recorded';
  const isPartial = context.isLowerBound && (context.isSubset || issues.length > 0);
  return isPartial && !issues.some(({ mayOverstate }) => mayOverstate) ? 'at_least' : undefined;
}

function computeHeadroom({ value, limits, exclusion }: SelectedValue): string | undefined {
  const margins = value && !exclusion ? getBounds(limits.expect).map((bound) => computeMargin(value, bound)) : [];
  return formatOptional(margins.sort((a, b) => a.cmp(b))[0]) ?? undefined;
}

/** The numeric fields of an outcome. A zero from an empty result is shown only if it was verified. */
export function createOutcomeValues(
  context: EvaluationContext,
  metricValue: SelectedValue,
  issues: readonly EvidenceIssue[],
  isEvaluated: boolean,
): OutcomeValues {
  const { limits, periodValues, exclusion, isEmpty } = metricValue;
  const { expect, warnIf: warn_if } = limits;
  if (isEmpty && !isEvaluated) return { value: null, reading: metricValue.beyond, expect, warn_if };
  return {
    value: exclusion && periodValues ? null : (formatOptional(metricValue.value) ?? null),
    reading: getReading(context, metricValue, issues, isEvaluated),
    expect,
    warn_if,
    headroom: isEvaluated ? computeHeadroom(metricValue) : undefined,
    ...(periodValues && {
      current: formatOptional(periodValues.current),
      baseline: formatOptional(periodValues.baseline),
    }),
    forecast: formatOptional(metricValue.forecast),
    ...(isEvaluated && describeForecast(context, metricValue)),
  };
}
