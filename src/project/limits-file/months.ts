import { getPeriodStart } from '../../model/calendar.ts';
import { DAY, type Instant, parseInstant } from '../../model/time.ts';
import { parseMonthName } from '../month-names.ts';

export const MONTH_FORMS = 'Write the month with its year, as in 2026-12 or Dec 2026.';

const MIDNIGHT_SUFFIX = /[T ](00?:00|12:00(?=.*AM))(:00(\.0+)?)? ?(Z|AM|UTC|\+00:?00)?$/i;

/** A date stands for its month only if it is the month's first or last day, which also tells `01/12` from `12/01`. */
function parseBoundaryDate(year: string, month: string, day: string): Instant | undefined {
  const date = parseInstant(`${year.length === 2 ? '20' : ''}${year}-${parseMonthName(month) ?? month}-${day}`);
  if (date === undefined) return undefined;
  const start = getPeriodStart({ unit: 'month' }, date);
  return date === start || date + DAY === getPeriodStart({ unit: 'month' }, date, 1) ? start : undefined;
}

/** Reads `2026-12`, `Dec 2026`, `Dec-26`, `12/2026` or a first or last day of a month, as the month's first midnight. */
export function parseMonth(text: string): Instant | undefined {
  if (text.length > 40) return undefined;
  const parts =
    text
      .replace(MIDNIGHT_SUFFIX, '')
      .replace(/(?<=\d)(st|th)\b/, '')
      .match(/\p{L}+|\d+/gu) ?? [];
  const [first = '', second = '', third] = parts;
  if (parts.length < 2 || parts.length > 3) return undefined;
  if (/^20\d\d$/.test(first)) return parseBoundaryDate(first, second, third ?? '1');
  if (third !== undefined) return parseBoundaryDate(third, second, first) ?? parseBoundaryDate(third, first, second);
  return /^20\d\d$/.test(second) || /^\p{L}/u.test(first) ? parseBoundaryDate(second, first, '1') : undefined;
}
