import type { Diagnostic } from '../model/diagnostic.ts';
import type { DiagnosticCode } from './codes.ts';
import { formatDiagnostics } from './format.ts';

type Details = Pick<Diagnostic, 'span' | 'label' | 'hint'>;

export const createError = (code: DiagnosticCode, message: string, details: Details = {}): Diagnostic => ({
  severity: 'error',
  code,
  message,
  ...details,
});

export const createWarning = (code: DiagnosticCode, message: string, details: Details = {}): Diagnostic => ({
  ...createError(code, message, details),
  severity: 'warning',
});

/** Errors in user input. They stop a command with exit code 2. */
export class LakegateError extends Error {
  override readonly name = 'LakegateError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(formatDiagnostics(diagnostics));
    this.diagnostics = diagnostics;
  }
}

export function throwDiagnostic(code: DiagnosticCode, message: string, details: Details = {}): never {
  throw new LakegateError([createError(code, message, details)]);
}

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === 'error');

export function throwOnErrors(diagnostics: readonly Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new LakegateError(diagnostics);
}
