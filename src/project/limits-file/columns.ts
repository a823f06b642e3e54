import { findCsvHeader, getLeadingLines, parseCsvLine } from '../../io/csv.ts';
import type { SourceText } from '../../model/diagnostic.ts';
import type { Instant } from '../../model/time.ts';
import { findCurrency } from './amounts.ts';
import { type Cell, getLineOffset, readCells, throwFileError } from './cells.ts';
import { MONTH_FORMS, parseMonth } from './months.ts';

/** The index of each column that is read. Other columns, such as totals and notes, are ignored. */
export interface Columns {
  readonly dimensions: readonly { readonly name: string; readonly index: number }[];
  readonly owner?: number;
  /** Unset if there is one column a month. */
  readonly month?: number;
  readonly amounts: readonly { readonly index: number; readonly month?: Instant }[];
}

const AMOUNT_HEADINGS = ['amount', 'budget', 'limit'];

const normalizeHeading = (text: string): string =>
  (
    text
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('_');

/** `tag.domain` may be headed `tag.domain` or `domain`. */
const getDimensionHeadings = (name: string): string[] =>
  [name, name.slice(name.indexOf('.') + 1)].map(normalizeHeading);

/** Removes the currency of `Amount (EUR)` or `Dec 2026 €`. `DEC 2026` has none. */
const removeCurrency = (heading: string): string => heading.replace(/(?<=\S)\s*(\(?\p{Sc}\)?|[ (][A-Z]{3}\)?)$/u, '');

export const findHeadingCurrency = (heading: string): string | undefined =>
  parseMonth(heading) === undefined || /\p{Sc}/u.test(heading)
    ? findCurrency(heading.slice(removeCurrency(heading).length))
    : undefined;

const parseMonthHeading = (heading: string) => parseMonth(heading) ?? parseMonth(removeCurrency(heading));

function resolveColumns(header: readonly Cell[], dimensions: readonly string[]): Columns {
  const { span } = header.find(({ text }) => text !== '') as Cell;
  /** The column of the first of `headings` that the header has. */
  function findColumn(headings: readonly string[]): number | undefined {
    const findCells = (heading: string) =>
      header.filter(({ text }) => [text, removeCurrency(text)].map(normalizeHeading).includes(heading));
    const [cell, duplicate] = headings.map(findCells).find((cells) => cells.length > 0) ?? [];
    if (duplicate) throwFileError(duplicate.span, `the header has ${duplicate.text} twice`, 'Remove one.');
    return cell && header.indexOf(cell);
  }
  const dimensionColumns = dimensions.map((name) => ({
    name,
    index:
      findColumn(getDimensionHeadings(name)) ??
      throwFileError(
        span,
        `the header has no column for ${name}`,
        'The file needs a column for each dimension under `by`.',
      ),
  }));
  const ownerIndex = findColumn(['owner']);
  // The values of `by: [tag.owner]` are masked, so they must not be repeated as the owner.
  const owner = dimensionColumns.some(({ index }) => index === ownerIndex) ? undefined : ownerIndex;
  const [month, amount] = [findColumn(['month']), findColumn(AMOUNT_HEADINGS)];
  if (month !== undefined && amount !== undefined)
    return { dimensions: dimensionColumns, owner, month, amounts: [{ index: amount }] };

  const months = header.map(({ text }) => parseMonthHeading(text));
  const amounts = months.flatMap((month, index) => (month === undefined ? [] : { index, month }));
  if (amounts.length === 0)
    throwFileError(span, 'the header has neither month and amount, nor one column a month', MONTH_FORMS);
  const duplicate = header[amounts.find(({ month, index }) => months.indexOf(month) < index)?.index ?? -1];
  if (duplicate) throwFileError(duplicate.span, `the header has the month ${duplicate.text} twice`, 'Remove one.');
  return { dimensions: dimensionColumns, owner, amounts };
}

/** Finds the header of `file` below any title, and the columns for `dimensions` in it. */
export function readTable(file: SourceText, dimensions: readonly string[]) {
  const knownHeadings = new Set([...dimensions.flatMap(getDimensionHeadings), ...AMOUNT_HEADINGS, 'month', 'owner']);
  const isHeading = (text: string) =>
    knownHeadings.has(normalizeHeading(removeCurrency(text))) || parseMonthHeading(text) !== undefined;
  const position = findCsvHeader(
    getLeadingLines(file.text),
    (line, delimiter) =>
      parseCsvLine(line, delimiter).filter((text) => text.length < 200 && isHeading(text.trim())).length,
  );
  if (!position) {
    const hint = `Start with a header such as: ${[...dimensions, 'month', 'amount'].join(',')}`;
    throwFileError({ file, start: 0, end: 0 }, `${file.path} has no header`, hint);
  }
  const [header = [], ...rows] = readCells(file, position);
  const title = { file, start: 0, end: getLineOffset(file.text, position.skip) };
  return { title, header, rows, delimiter: position.delimiter, columns: resolveColumns(header, dimensions) };
}
