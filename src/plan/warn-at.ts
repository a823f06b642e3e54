import type { Check } from '../model/check.ts';
import { getBounds } from '../model/conditions.ts';
import { Exact } from '../model/decimal.ts';
import type { Limits, Thresholds } from '../model/plan.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { readQuantity } from './quantity.ts';

const findUpperLimit = ({ expect }: Limits): Exact | undefined =>
  getBounds(expect)
    .filter(({ side }) => side === 'upper')
    .map(({ limit }) => Exact(limit))
    .sort((a, b) => a.cmp(b))[0];

/** Converts `warn_at` to a `warnIf` for each upper limit that has none. */
export function applyWarnAt(thresholds: Thresholds, check: Check, reportDiagnostic: ReportDiagnostic): Thresholds {
  const { warnAt, warnIf, limitsFile } = check;
  const { limits, groups } = thresholds;
  const percent = warnAt && readQuantity(warnAt, 'percent', 'warn_at', reportDiagnostic);
  if (!percent) return thresholds;
  if (Exact(percent).lte(0) || Exact(percent).gt(100))
    reportDiagnostic('warn_at', 'bad_limit', `warn_at (${warnAt}) must be above 0% and at most 100%`);
  if (warnIf)
    reportDiagnostic('warn_at#', 'conflicting_keys', 'a check has warn_at or warn_if, not both', {
      hint: 'Remove one. warn_if: {} disables that of a library check.',
    });
  if (!limitsFile && ![limits, ...groups].some(findUpperLimit))
    reportDiagnostic('warn_at', 'bad_limit', 'warn_at is a share of an upper limit, and the check has none', {
      hint: 'Use warn_if.',
    });
  const addWarning = <Item extends Limits>(item: Item): Item => {
    const limit = findUpperLimit(item);
    // Any share of 0 is 0, at which a group that spends nothing would warn.
    return item.warnIf || !limit?.gt(0)
      ? item
      : { ...item, warnIf: { at_least: limit.times(percent).div(100).toFixed() } };
  };
  return { ...thresholds, limits: addWarning(limits), groups: groups.map(addWarning) };
}
