import type { DiagnosticCode } from '../../diagnostics/codes.ts';
import { narrowSpan } from '../../diagnostics/position.ts';
import type { Check } from '../../model/check.ts';
import type { Span } from '../../model/diagnostic.ts';
import type { SqlError } from '../../sql/error.ts';

/** The codes of `SqlError` that are too general on their own get a prefix. */
export const getDiagnosticCode = ({ code }: SqlError): DiagnosticCode =>
  code === 'syntax' || code === 'invalid' || code === 'unsupported' || code === 'too_large' ? `sql_${code}` : code;

/** Maps a range of a check's query to its YAML file. */
export function getSqlSpan(
  { subject, spans }: Check,
  { start, end = start }: { start?: number; end?: number },
): Span | undefined {
  const querySpan = spans[subject.kind] ?? spans[''];
  if (!querySpan || subject.kind === 'metric' || start === undefined || end === undefined) return querySpan;
  return narrowSpan(querySpan, subject.sql, { start, end });
}
