import { sanitizeLine } from '../../diagnostics/printable.ts';
import type { ResultColumn, Rows } from '../../model/engine.ts';
import { createStyle } from './style.ts';
import { createPadding, getMaxWidth, measureWidth, splitWords, wrapText } from './width.ts';

export interface TerminalOptions {
  readonly width: number;
  readonly color: boolean;
}

const GAP = '  ';
/** Below this width, a column with broken words is less readable than one field per line. */
const MIN_BROKEN_WIDTH = 18;
const MIN_WRAPPED_WIDTH = 12;

interface Column {
  readonly name: string;
  readonly kind: ResultColumn['kind'];
  readonly cells: readonly string[];
  readonly natural: number;
}

const isText = ({ kind }: Column): boolean => kind === 'string' || kind === 'json';
const sumNumbers = (numbers: readonly number[]): number => numbers.reduce((total, value) => total + value, 0);
const getMaxWordWidth = (texts: readonly string[]): number =>
  texts.reduce(
    (maxWidth, text) => (text.length * 2 > maxWidth ? Math.max(maxWidth, getMaxWidth(splitWords(text))) : maxWidth),
    0,
  );

/** The minimum width of a column if words wider than `maxWordWidth` may be broken. Numbers are never broken. */
function getMinColumnWidth(column: Column, maxWordWidth: number): number {
  const cells = isText(column)
    ? Math.max(MIN_WRAPPED_WIDTH, Math.min(maxWordWidth, getMaxWordWidth(column.cells)))
    : getMaxWidth(column.cells);
  return Math.min(column.natural, Math.max(cells, Math.min(maxWordWidth, getMaxWordWidth([column.name]))));
}

/** Shrinks the widest columns to fit `width`. Returns undefined if the table cannot fit. */
function fitColumnWidths(columns: readonly Column[], width: number): number[] | undefined {
  const availableWidth = width - GAP.length * (columns.length - 1);
  const natural = columns.map((column) => column.natural);
  if (sumNumbers(natural) <= availableWidth) return natural;
  for (const maxWordWidth of [availableWidth, MIN_BROKEN_WIDTH]) {
    const minWidths = columns.map((column) => getMinColumnWidth(column, maxWordWidth));
    for (let cap = availableWidth; cap >= 0; cap--) {
      const widths = minWidths.map((minWidth, index) => Math.max(minWidth, Math.min(cap, natural[index] as number)));
      if (sumNumbers(widths) <= availableWidth) return widths;
    }
  }
  return undefined;
}

function formatGridRow(
  columns: readonly Column[],
  widths: readonly number[],
  getCell: (column: Column) => string,
): string[] {
  const cells = columns.map((column, index) => wrapText(getCell(column), widths[index] as number, { hard: true }));
  return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
    columns
      .map(({ kind }, index) => {
        const text = cells[index]?.[line] ?? '';
        const space = createPadding(text, widths[index] as number);
        return kind === 'number' ? space + text : text + space;
      })
      .join(GAP)
      .trimEnd(),
  );
}

function formatRecord(
  columns: readonly Column[],
  row: number,
  width: number,
  applyStyle: (name: string) => string,
): string[] {
  const nameWidth = Math.min(getMaxWidth(columns.map(({ name }) => name)), Math.floor(width / 2));
  const indent = ' '.repeat(nameWidth) + GAP;
  return columns.flatMap((column) => {
    const cell = column.cells[row] as string;
    const lines = isText(column) ? wrapText(cell, width - indent.length, { hard: true }) : [cell];
    const [first, ...rest] = measureWidth(column.name) > nameWidth ? ['', ...lines] : lines;
    const head = applyStyle(column.name) + createPadding(column.name, nameWidth) + GAP + first;
    return [head.trimEnd(), ...rest.map((line) => indent + line)];
  });
}

/**
 * Aligned columns that fit the terminal. Text wraps and is never truncated. If the rows cannot fit, each field gets a
 * line.
 */
export function formatTableLines({ columns: headers, rows }: Rows, { width, color }: TerminalOptions): string[] {
  const [bold, dim] = [createStyle('bold', color), createStyle('dim', color)];
  const columns = headers.map((head, index): Column => {
    const name = sanitizeLine(head.name);
    const cells = rows.map((row) => sanitizeLine(row[index] ?? 'NULL'));
    return { name, kind: head.kind, cells, natural: Math.max(measureWidth(name), getMaxWidth(cells), 1) };
  });
  const widths = fitColumnWidths(columns, width);
  if (!widths) return rows.flatMap((_, row) => [...(row > 0 ? [''] : []), ...formatRecord(columns, row, width, bold)]);
  return [
    ...formatGridRow(columns, widths, ({ name }) => name).map(bold),
    dim(widths.map((value) => '─'.repeat(value)).join(GAP)),
    ...rows.flatMap((_, row) => formatGridRow(columns, widths, ({ cells }) => cells[row] as string)),
  ];
}
