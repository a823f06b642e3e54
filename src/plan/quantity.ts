import { isCurrency } from '../cost/price-basis.ts';
import { Exact, isDecimal } from '../model/decimal.ts';
import { SECONDS_PER_UNIT } from '../model/format-value.ts';
import type { Decimal } from '../results/document.ts';
import type { ReportDiagnostic } from './diagnostics.ts';

const createUnitMap = (entries: [names: string, size: number | string][]) =>
  new Map(entries.flatMap(([names, size]) => names.split(' ').map((name) => [name, size] as const)));

const DURATIONS = createUnitMap([
  ['ms', '0.001'],
  ['s sec secs second seconds', 1],
  ['m min mins minute minutes', 60],
  ['h hr hrs hour hours', 3600],
  ['d day days', 86_400],
  ['w week weeks', 604_800],
]);
const SIZES = createUnitMap([
  ['b byte bytes', 1],
  ...[...'kmgtp'].flatMap((prefix, index): [string, number][] => [
    [`${prefix}b`, 1000 ** (index + 1)],
    [`${prefix}ib`, 1024 ** (index + 1)],
  ]),
]);
const PERCENT = createUnitMap([['%', 1]]);

/** The suffixes that a unit's limits take, or nothing where they are plain numbers. */
function getUnitSuffixes(unit: string) {
  const seconds = SECONDS_PER_UNIT[unit];
  if (seconds) return { sizes: DURATIONS, base: seconds, kind: 'a duration', example: '90s, 30m, 2h or 3d' };
  if (unit === 'bytes') return { sizes: SIZES, base: 1, kind: 'a size', example: '500MiB or 100GiB' };
  return unit === 'percent' ? { sizes: PERCENT, base: 1, kind: 'a percentage', example: '10%' } : undefined;
}

/** Parses a limit (`25%`, `2h`, `4200`) into `unit`. */
export function readQuantity(
  text: string,
  unit: string,
  path: string,
  reportDiagnostic: ReportDiagnostic,
): Decimal | undefined {
  const [, digits = '', rest = ''] = /^\+?(-?[\d._]+(?:e[+-]?\d+)?) *(.*)$/is.exec(text.trim()) ?? [];
  const [number, suffix] = [digits.replace(/(?<=\d)_(?=\d)/g, ''), rest.toLowerCase()];
  const suffixes = getUnitSuffixes(unit);
  if (isDecimal(number)) {
    const value = Exact(number);
    const size = suffixes?.sizes.get(suffix);
    if (suffixes && size) return value.times(size).div(suffixes.base).toFixed();
    if (suffix === '' ? !suffixes || value.eq(0) : !suffixes && suffix === unit.toLowerCase()) return value.toFixed();
  }
  if (!suffixes) {
    const kind = isCurrency(unit) ? `an amount in ${unit}` : 'a plain number';
    return reportDiagnostic(path, 'bad_limit', `${text} is not ${kind}`, {
      hint:
        unit === 'number' && isDecimal(number) && suffix !== ''
          ? "A query's value has no unit. Write the limit as the query would return it: 5% is 5 if it multiplies by 100, and 0.05 if not."
          : 'Write digits alone, with a point for decimals and no thousands separator: 4200 or 0.5.',
    });
  }
  const hint = `Write it as in ${suffixes.example}.`;
  if (isDecimal(number) && suffix === '') {
    return reportDiagnostic(path, 'missing_unit', `${text} needs its unit, since the value is ${suffixes.kind}`, {
      hint,
    });
  }
  return reportDiagnostic(path, 'bad_limit', `${text} is not ${suffixes.kind}`, { hint });
}
