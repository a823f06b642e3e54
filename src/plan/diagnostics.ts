import type { DiagnosticCode } from '../diagnostics/codes.ts';
import { findSpan } from '../diagnostics/position.ts';
import type { MeasurementSpec } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';

type Details = Partial<Pick<Diagnostic, 'label' | 'hint' | 'severity' | 'span'>>;

/**
 * Records a diagnostic at a YAML path of the check. Returns `undefined`, so that a failed step can return its result.
 */
export type ReportDiagnostic = (path: string, code: DiagnosticCode, message: string, details?: Details) => undefined;

export function createDiagnosticCollector(spec: MeasurementSpec): {
  diagnostics: Diagnostic[];
  reportDiagnostic: ReportDiagnostic;
} {
  const diagnostics: Diagnostic[] = [];
  const reportDiagnostic: ReportDiagnostic = (path, code, message, details) => {
    const span = findSpan(spec.spans, path);
    // A key from the library is located at the `use` that imported it, so the message needs the check's id.
    const prefix = span && span === spec.spans.id ? `${spec.id}: ` : '';
    diagnostics.push({ severity: 'error', code, message: prefix + message, span, ...details });
  };
  return { diagnostics, reportDiagnostic };
}
