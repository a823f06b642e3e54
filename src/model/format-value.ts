import { isCurrency } from '../cost/price-basis.ts';
import type { Condition, Decimal, GroupKey } from '../results/document.ts';
import { Exact, ZERO } from './decimal.ts';

export const SECONDS_PER_UNIT: Readonly<Record<string, number>> = {
  seconds: 1,
  minutes: 60,
  hours: 3600,
  days: 86_400,
};

const DURATION_STEPS = [
  ['d', 86_400, 3],
  ['h', 3600, 1],
  ['min', 60, 1],
  ['s', 1, 0],
] as const;
const SIZE_STEPS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

interface Scale {
  readonly divisor: Exact | number;
  readonly suffix: string;
}

/** The divisor and unit suffix with which to display `value`. */
function selectScale(value: Exact, unit: string): Scale {
  const seconds = SECONDS_PER_UNIT[unit];
  if (seconds) {
    const length = value.abs().times(seconds);
    const [name, size] = DURATION_STEPS.find(([, size, minimum]) => length.gte(size * minimum)) ?? ['s', 1];
    return { divisor: Exact(size).div(seconds), suffix: ` ${name}` };
  }
  if (unit === 'bytes') {
    const step = SIZE_STEPS.findLastIndex((_, power) => power === 0 || value.abs().gte(1024 ** power));
    return { divisor: 1024 ** step, suffix: ` ${SIZE_STEPS[step]}` };
  }
  return { divisor: 1, suffix: unit === 'percent' ? '%' : unit === 'count' || unit === 'number' ? '' : ` ${unit}` };
}

function formatRounded(
  value: Exact,
  unit: string,
  extraDigits: number,
  { divisor, suffix } = selectScale(value, unit),
): string {
  const scaled = divisor === 1 ? value : value.div(divisor);
  const digitCount = (suffix === '' || isCurrency(unit) || unit === 'DBU' ? 2 : 1) + extraDigits;
  const [integerPart = '', fraction = ''] = scaled.round(digitCount).toFixed().split('.');
  const decimals = isCurrency(unit) ? fraction.padEnd(2, '0') : fraction;
  return `${integerPart.replace(/\B(?=(\d{3})+$)/g, ',')}${decimals && `.${decimals}`}${suffix}`;
}

export const getLimitValues = (condition: Condition): Decimal[] => Object.values(condition).flat();

/** A limit is never rounded: 100 minutes stays `100 min`, since a value above it could print as less than `1.67 h`. */
export function formatLimit(limit: Decimal, unit: string): string {
  const exact = Exact(limit);
  const seconds = SECONDS_PER_UNIT[unit];
  if (!seconds && unit !== 'bytes') return formatRounded(exact, unit, 30);
  // A limit in minutes on a value in hours is a quotient, so its last digits are rounding error.
  const base = exact.times(seconds ?? 1).round(6);
  const steps = seconds
    ? DURATION_STEPS.map(([name, size, minimum]) => ({ name, size, least: minimum }))
    : SIZE_STEPS.map((name, power) => ({ name, size: 1024 ** power, least: power && 1 })).reverse();
  const { name, size } =
    steps.find(({ size, least: minimum }) => base.abs().gte(size * minimum) && base.times(100).mod(size).eq(0)) ??
    (steps.at(-1) as (typeof steps)[number]);
  return formatRounded(base, unit, 6, { divisor: size, suffix: ` ${name}` });
}

/**
 * Formats `value` with its unit: `9,120.55 USD`, `12.5%`, `2.1 h`. It gets as many decimal places as distinguish it
 * from zero and from the limits in `conditions`.
 */
export function formatValue(value: Decimal, unit: string, ...conditions: readonly (Condition | undefined)[]): string {
  const exact = Exact(value);
  const limits = conditions.flatMap((condition) => getLimitValues(condition ?? {})).map((limit) => Exact(limit));
  if (limits.some((limit) => limit.eq(exact))) return formatLimit(value, unit);
  const referenceValues = exact.eq(0) ? limits : [...limits, ZERO];
  const scale = selectScale(exact, unit);
  for (let extraDigits = 0; ; extraDigits++) {
    const text = formatRounded(exact, unit, extraDigits, scale);
    if (extraDigits === 30 || referenceValues.every((other) => formatRounded(other, unit, extraDigits, scale) !== text))
      return text;
  }
}

/** `at most 4,200.00 USD`; `between 1 and 5`. */
export function formatCondition(condition: Condition, unit: string): string {
  const formatBound = (value: Decimal) => formatLimit(value, unit);
  return Object.entries(condition)
    .map(([comparator, value]: [string, Decimal | readonly Decimal[]]) =>
      typeof value === 'string'
        ? `${comparator === 'equals' ? 'exactly' : comparator.replace('_', ' ')} ${formatBound(value)}`
        : `between ${value.map(formatBound).join(' and ')}`,
    )
    .join(' and ');
}

/** `tag.team = ml, day = 2027-01-02`. */
export const formatKey = (key: GroupKey): string =>
  Object.entries(key)
    .map(([dimension, value]) => `${dimension} = ${value ?? '(none)'}`)
    .join(', ');

export const formatCount = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatValue(String(count), 'count')} ${count === 1 ? noun : nouns}`;
