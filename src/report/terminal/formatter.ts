import { sanitizeText } from '../../diagnostics/printable.ts';
import type { ApplyStyle } from '../text/style.ts';
import { createStyle } from '../text/style.ts';
import type { TerminalOptions } from '../text/table.ts';
import { wrapText } from '../text/width.ts';
import type { DisplayStatus } from '../wording/status.ts';

const STATUS_STYLES: Readonly<
  Record<DisplayStatus, readonly [mark: string, color: 'red' | 'magenta' | 'yellow' | 'cyan' | 'green']>
> = {
  fail: ['✗', 'red'],
  error: ['!', 'magenta'],
  inconclusive: ['?', 'magenta'],
  waived: ['~', 'cyan'],
  warn: ['!', 'yellow'],
  too_early: ['…', 'cyan'],
  pass: ['✓', 'green'],
};

export const getStatusSymbol = (displayStatus: DisplayStatus): string => STATUS_STYLES[displayStatus][0];

/** Formats text for one terminal. Text is sanitized and wrapped first, and styled last. */
export interface TerminalFormatter extends TerminalOptions {
  readonly bold: ApplyStyle;
  readonly dim: ApplyStyle;
  getStatusStyle(displayStatus: DisplayStatus): ApplyStyle;
  /** Returns wrapped lines. Those after the first get `hangingIndent` in addition to `indent`. */
  formatText(text: string, options?: { indent?: number; hangingIndent?: number; applyStyle?: ApplyStyle }): string[];
}

export function createTerminalFormatter({ width, color }: TerminalOptions): TerminalFormatter {
  return {
    width,
    color,
    bold: createStyle('bold', color),
    dim: createStyle('dim', color),
    getStatusStyle: (displayStatus) => createStyle(STATUS_STYLES[displayStatus][1], color),
    formatText(text, { indent = 0, hangingIndent = 0, applyStyle = String } = {}) {
      const lines = wrapText(sanitizeText(text).replaceAll('\t', ' ').trim(), width - indent - hangingIndent);
      return text === ''
        ? []
        : lines.map((line, index) => line && ' '.repeat(indent + (index && hangingIndent)) + applyStyle(line));
    },
  };
}

/** Blocks of lines with a blank line between them. */
export const joinBlocks = (blocks: readonly (readonly string[])[]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ['', ...block] : block));
