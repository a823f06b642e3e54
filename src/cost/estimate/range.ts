import { Exact, ZERO } from '../../model/decimal.ts';

/** An amount of money, or a factor to apply to one. `low <= expected <= high`. */
export interface Range<Value = Exact> {
  readonly low: Value;
  readonly expected: Value;
  readonly high: Value;
}

export const createPoint = <Value>(value: Value): Range<Value> => ({ low: value, expected: value, high: value });

export const mapRange = <From, To>(
  { low, expected, high }: Range<From>,
  transform: (value: From) => To,
): Range<To> => ({
  low: transform(low),
  expected: transform(expected),
  high: transform(high),
});

/** The range that spans `amounts` and `expected`. */
export function createRange(expected: Exact, ...amounts: readonly Exact[]): Range {
  const sorted = [expected, ...amounts].sort((a, b) => a.cmp(b));
  return { low: sorted[0] as Exact, expected, high: sorted.at(-1) as Exact };
}

export const sumRanges = (ranges: readonly Range[]): Range =>
  ranges.reduce(
    (sum, { low, expected, high }) => ({
      low: sum.low.plus(low),
      expected: sum.expected.plus(expected),
      high: sum.high.plus(high),
    }),
    createPoint(ZERO),
  );

/** Multiplies two ranges of values that are not negative. */
export const multiplyRanges = (amount: Range, factor: Range<number>): Range => ({
  low: amount.low.times(Exact(factor.low)),
  expected: amount.expected.times(Exact(factor.expected)),
  high: amount.high.times(Exact(factor.high)),
});

/** The factors between `a` and `b`, with their geometric mean as the expected one. */
export const createFactor = (a: number, b: number): Range<number> => ({
  low: Math.min(a, b),
  expected: Math.sqrt(a * b),
  high: Math.max(a, b),
});

export const multiplyFactors = (a: Range<number>, b: Range<number>): Range<number> => ({
  low: a.low * b.low,
  expected: a.expected * b.expected,
  high: a.high * b.high,
});

export const invertFactor = ({ low, expected, high }: Range<number>): Range<number> => ({
  low: 1 / high,
  expected: 1 / expected,
  high: 1 / low,
});
