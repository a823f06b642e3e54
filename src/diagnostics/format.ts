import type { Diagnostic, Span } from '../model/diagnostic.ts';
import { getPosition } from './position.ts';

const FRAME_WIDTH = 100;
const MAX_DIAGNOSTICS = 200;

function formatCodeFrame(span: Span, label = ''): string[] {
  const { line, column } = getPosition(span);
  const skipped = column > FRAME_WIDTH ? column - FRAME_WIDTH / 2 : 0;
  const from = span.start - column + 1 + skipped;
  const [text = ''] = span.file.text.slice(from, from + FRAME_WIDTH + 20).split(/\r?\n/, 1);
  const indent = span.start - from;
  const underline = '^'.repeat(Math.max(1, Math.min(span.end - span.start, text.length - indent)));
  return [
    `${span.file.path}:${line}:${column}`,
    `${line} | ${text}`,
    `${' '.repeat(String(line).length)} | ${' '.repeat(indent)}${underline} ${label}`.trimEnd(),
  ];
}

function formatDiagnostic({ severity, code, message, span, label, hint }: Diagnostic): string {
  const details = [...(span ? formatCodeFrame(span, label) : []), ...(hint?.split('\n') ?? [])];
  // A control character from a user's file must not reach the terminal.
  return [`${severity}[${code}]: ${message}`, ...details].map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n  ');
}

export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const truncationNotice =
    diagnostics.length > MAX_DIAGNOSTICS ? [`… and ${diagnostics.length - MAX_DIAGNOSTICS} more.`] : [];
  return [...diagnostics.slice(0, MAX_DIAGNOSTICS).map(formatDiagnostic), ...truncationNotice].join('\n\n');
}
