import { type Bound, findViolatedBound, getBounds } from '../model/conditions.ts';
import { type Exact, formatDecimal, ZERO } from '../model/decimal.ts';
import { formatValue } from '../model/format-value.ts';
import type { Limits } from '../model/plan.ts';
import { formatIsoTime, formatReadableTime } from '../model/time.ts';
import type { Outcome } from '../results/document.ts';
import type { EvaluationContext } from './context.ts';
import { hasGaps, type MetricValue, type SelectedValue } from './metric-value.ts';

const exceeds = (value: Exact | null, bound: Bound) =>
  value !== null && findViolatedBound(value, [bound]) !== undefined;

/**
 * Attaches `limits` to `metricValue`, and tests their upper bounds on its earlier window. A breach that only the settled
 * window shows replaces the value, since the window itself is still missing rows.
 */
export function attachLimits(
  { thresholds }: EvaluationContext,
  metricValue: MetricValue,
  limits: Limits,
): SelectedValue {
  const selected = { ...metricValue, limits };
  const { earlier, value } = metricValue;
  if (!earlier?.value || earlier.rowCount < (thresholds.minRows ?? 0)) return selected;
  const upperBounds = getBounds(limits.closedExpect ?? limits.expect).filter(({ side }) => side === 'upper');
  const isSettled = earlier.window.kind === 'settled';
  if (!upperBounds.some((bound) => exceeds(earlier.value, bound))) {
    // With unpriced rows, the settled window is not known to meet the limit.
    const inheritsGaps = isSettled && upperBounds.length > 0 && hasGaps(earlier) && !hasGaps(metricValue);
    return inheritsGaps ? { ...selected, gaps: earlier.gaps } : selected;
  }
  const earlierBreach = { window: earlier.window, value: earlier.value, recorded: value };
  if (!isSettled) return { ...selected, earlierBreach };
  const waiverBounds = thresholds.waivers.flatMap(({ upTo }) => getBounds({ at_most: upTo }));
  const revealsBreach = [...upperBounds, ...waiverBounds].some(
    (bound) => exceeds(earlier.value, bound) && !exceeds(value, bound),
  );
  if (!revealsBreach) return selected;
  const { rowCount, gaps } = earlier;
  return { ...selected, value: earlier.value, rowCount, gaps, isEmpty: false, earlierBreach };
}

/** The fields of an outcome that say which window breached. Empty if it was the check's own. */
export function describeEarlierBreach(
  { planned: { unit } }: EvaluationContext,
  { earlierBreach, limits }: SelectedValue,
): Pick<Outcome, 'message' | 'breached_window'> {
  if (!earlierBreach) return {};
  const { window, value, recorded } = earlierBreach;
  const { kind, from, to } = window;
  const period = `${formatReadableTime(from)} to ${formatReadableTime(to)}`;
  const formatAmount = (amount: Exact | null) => formatValue(formatDecimal(amount ?? ZERO), unit, limits.expect);
  const closedLimit = limits.closedExpect?.at_most;
  const limitText = closedLimit ? `its limit of ${formatValue(closedLimit, unit)}` : 'the limit';
  return {
    message:
      kind === 'settled'
        ? `The value is that of the latest settled window, ${period}. The check's own window has ${formatAmount(recorded)} so far, and rows are still due.`
        : `The period that has just closed, ${period}, ended over ${limitText}, at ${formatAmount(value)}.`,
    breached_window: { kind, from: formatIsoTime(from), to: formatIsoTime(to), value: formatDecimal(value) },
  };
}
