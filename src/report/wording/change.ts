import { Exact } from '../../model/decimal.ts';
import { formatValue } from '../../model/format-value.ts';
import type { Decimal, Outcome } from '../../results/document.ts';

/** A difference with its sign: `+200.00 USD`, `-12.5%`. */
export const formatChange = (change: Decimal, unit: string): string =>
  `${Exact(change).gt(0) ? '+' : ''}${formatValue(change, unit)}`;

/** The later period's value minus the earlier one's. Undefined unless `outcome` has both. */
export const getPeriodChange = ({ current, baseline }: Pick<Outcome, 'baseline' | 'current'>): Decimal | undefined =>
  current && baseline ? Exact(current).minus(baseline).toFixed() : undefined;

/** `formatChange` for the values of a metric, where the difference of two percentages is in points. */
export const formatPeriodChange = (change: Decimal, unit: string): string =>
  formatChange(change, unit).replace('%', ' points');
