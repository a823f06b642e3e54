import type { DiagnosticCode } from '../diagnostics/codes.ts';

export interface SourceText {
  /** As shown to the user: relative to the project, with forward slashes. */
  readonly path: string;
  readonly text: string;
  /** True if lakegate generated the text, so there is no file for a report to reference. */
  readonly isVirtual?: boolean;
}

/** A range of a file, in string offsets. */
export interface Span {
  readonly file: SourceText;
  readonly start: number;
  readonly end: number;
}

/** An error or warning about user input. Diagnostics are collected and reported together; exceptions are for bugs. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** Stable and in snake case, such as `past_retention`. */
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly span?: Span;
  /** A short text printed after the underline. */
  readonly label?: string;
  /** How to fix it. */
  readonly hint?: string;
}
