import { stringify } from 'csv-stringify/sync';
import { escapeCiCommands, sanitizeText } from '../diagnostics/printable.ts';
import type { ResultColumn, Rows } from '../model/engine.ts';
import { formatJson } from './json.ts';
import { formatMarkdownTable } from './text/markdown-table.ts';
import { formatTableLines, type TerminalOptions } from './text/table.ts';

export type RowFormat = 'table' | 'markdown' | 'csv' | 'json';

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?%?$/i;
const FORMULA = /^[\t\n]|^\s*[=+@＝＋－＠-]/;
// A spreadsheet whose locale splits at semicolons or tabs would start a new cell there. Empty text is not NULL.
const NEEDS_QUOTES = /[;\t]|^$/;

/** The CSV library's formula escaping would also escape negative numbers, which are strings here. */
function escapeSpreadsheetCell(text: string): string {
  const cell = sanitizeText(text);
  return FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
}

const formatCsv = ({ columns, rows }: Rows): string =>
  stringify([columns.map(({ name }) => name), ...rows], {
    cast: { string: escapeSpreadsheetCell },
    quoted_match: NEEDS_QUOTES,
  });

const JSON_STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?(?:\d[\d.eE+-]*|NaN|Infinity))/g;

function toJsonValue(cell: string | null, { kind }: ResultColumn): unknown {
  if (cell === null) return null;
  if (kind === 'boolean') return cell === 'true';
  if (kind !== 'json') return cell;
  return JSON.parse(cell.replace(JSON_STRING_OR_NUMBER, (token, number) => (number ? `"${number}"` : token)));
}

/** SQL allows two columns of one name, and an object would keep only the last. */
function deduplicateNames(columns: readonly ResultColumn[]): string[] {
  const originalNames = new Set(columns.map(({ name }) => name));
  const usedNames = new Set<string>();
  for (const { name } of columns) {
    let key = name;
    for (let suffix = 2; usedNames.has(key) || (key !== name && originalNames.has(key)); suffix++)
      key = `${name}_${suffix}`;
    usedNames.add(key);
  }
  return [...usedNames];
}

function formatJsonRows({ columns, rows }: Rows): string {
  const names = deduplicateNames(columns);
  return formatJson(
    rows.map((row) =>
      Object.fromEntries(columns.map((column, index) => [names[index], toJsonValue(row[index] ?? null, column)])),
    ),
  );
}

/** Rows as text that ends with a line break. Columns of kind `number` are set to the right, and are never wrapped. */
export function formatRows(
  rows: Rows,
  format: RowFormat,
  { width = 80, color = false }: Partial<TerminalOptions> = {},
): string {
  if (format === 'json') return formatJsonRows(rows);
  if (format === 'csv') return escapeCiCommands(formatCsv(rows));
  return escapeCiCommands(
    `${format === 'table' ? formatTableLines(rows, { width, color }).join('\n') : formatMarkdownTable(rows)}\n`,
  );
}
