import type { Span } from '../../model/diagnostic.ts';
import { throwFileError } from './cells.ts';

/** `in thousands`, `(000s)`, `€'000`, `kEUR`, `k€` or `TEUR`, and the same for millions. */
const SCALE =
  /\b[Ii]n (?:[Tt]housands?|[Mm]illions?|Tausend|Tsd|Mio)\b|\(\W?000s?\)|\p{Sc} ?['’]?000s?\b|(?<![\p{L}\p{N}] ?)[kKmMT]\p{Sc}|(?<=\b[Ii]n )[kKmMT]\p{Sc}|\p{Sc}[kKmM]\b|\b[kKmMT](?:EUR|USD|GBP|CHF)\b/u;

/** `in USD` or `(USD)`. A code elsewhere may be part of a name or of an exchange rate. */
const CURRENCY = /(?<=\b[Ii]n )(?:[A-Z]{3}\b|\p{Sc})|(?<=\()(?:[A-Z]{3}|\p{Sc})(?=\))/gu;

const getMatchSpan = ({ file, start }: Span, match: RegExpExecArray): Span => ({
  file,
  start: start + match.index,
  end: start + match.index + match[0].length,
});

const getText = ({ file, start, end }: Span): string => file.text.slice(start, end);

/** Throws if the text at `title` says that the amounts are in thousands or millions. */
export function rejectScaledAmounts(title: Span): void {
  const match = SCALE.exec(getText(title));
  if (match)
    throwFileError(
      getMatchSpan(title, match),
      `the title says that amounts are scaled: ${match[0]}`,
      'Save the amounts in full, such as 4200 for 4.2 thousand, and remove the scale from the title.',
    );
}

/** The currency of the amounts, if the text at `title` states exactly one. */
export function findTitleCurrency(title: Span): [currency: string, span: Span] | undefined {
  const matches = [...getText(title).matchAll(CURRENCY)].filter(
    ([sign]) => sign.length < 3 || Intl.supportedValuesOf('currency').includes(sign),
  );
  const [match] = matches;
  return match && matches.every(([sign]) => sign === match[0]) ? [match[0], getMatchSpan(title, match)] : undefined;
}
