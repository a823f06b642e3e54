import { isCurrency } from '../cost/price-basis.ts';
import { findViolatedBound, getBounds } from '../model/conditions.ts';
import { Exact } from '../model/decimal.ts';
import { DAY } from '../model/time.ts';
import type { CheckResult, Outcome } from './document.ts';

const MAX_GROWTH_FACTOR = '1.1';

/** The number of milliseconds over which the check's amount accrues. A forecast covers its whole period. */
function getAccrualTime({ window, is_forecast, forecast_to }: CheckResult): number | undefined {
  if (!window) return undefined;
  const from = Date.parse(window.from);
  return Math.max(DAY, Date.parse((is_forecast && forecast_to) || window.to) - from);
}

const exceedsUpperLimit = ({ value, reading, expect }: Outcome): boolean =>
  value === null ? reading === 'new' : findViolatedBound(Exact(value), getBounds(expect))?.side === 'upper';

/**
 * True if an amount of money over its limit has grown by more than 10% plus one day's spend, which is the daily mean of
 * `previousOutcome`. Under `compare`, the amount is that of the current period.
 */
export function hasOutgrown(
  outcome: Outcome,
  check: CheckResult,
  previousOutcome: Outcome,
  previousCheck: CheckResult,
): boolean {
  const [amount, previousAmount] = [outcome, previousOutcome].map(({ current, value }) => current ?? value);
  if (!isCurrency(check.comparison?.unit ?? check.unit) || !amount || !previousAmount) return false;
  if (!exceedsUpperLimit(outcome)) return false;
  const accrualTime = getAccrualTime({ ...check, window: previousCheck.window });
  const dailySpend = accrualTime ? Exact(previousAmount).times(DAY).div(accrualTime) : 0;
  return Exact(amount).gt(Exact(previousAmount).times(MAX_GROWTH_FACTOR).plus(dailySpend));
}
