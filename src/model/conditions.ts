import type { Condition, Decimal } from '../results/document.ts';
import { Exact } from './decimal.ts';

/** One bound of a condition. `equals` and `between` have two. */
export interface Bound {
  readonly side: 'lower' | 'upper';
  readonly limit: Decimal;
  /** If true, a value equal to `limit` violates the bound. */
  readonly strict: boolean;
}

export function getBounds({ at_most, at_least, below, above, equals, between }: Condition): Bound[] {
  const bounds = (side: Bound['side'], strict: boolean, ...limits: (Decimal | undefined)[]) =>
    limits.filter((limit) => limit !== undefined).map((limit) => ({ side, strict, limit }));
  return [
    ...bounds('upper', false, at_most, equals, between?.[1]),
    ...bounds('upper', true, below),
    ...bounds('lower', false, at_least, equals, between?.[0]),
    ...bounds('lower', true, above),
  ];
}

/** The distance from `value` to the bound: positive inside it, negative outside. */
export const computeMargin = (value: Exact, { side, limit }: Bound): Exact =>
  side === 'upper' ? Exact(limit).minus(value) : value.minus(limit);

/** The first of `bounds` that `value` violates, if any. */
export const findViolatedBound = (value: Exact, bounds: readonly Bound[]): Bound | undefined =>
  bounds.find((bound) => computeMargin(value, bound).cmp(0) < (bound.strict ? 1 : 0));
