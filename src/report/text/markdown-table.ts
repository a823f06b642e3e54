import { markdownTable } from 'markdown-table';
import type { Rows } from '../../model/engine.ts';
import { escapeMarkdown } from './markdown.ts';

/** Cells are not padded: one long value would otherwise widen every row. */
export const formatMarkdownTable = ({ columns, rows }: Rows): string =>
  markdownTable(
    [
      columns.map(({ name }) => escapeMarkdown(name)),
      ...rows.map((row) => row.map((cell) => (cell === null ? '*NULL*' : escapeMarkdown(cell)))),
    ],
    { align: columns.map(({ kind }) => (kind === 'number' ? 'r' : '')), alignDelimiters: false },
  );
