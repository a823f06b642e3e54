import type { Span } from '../../../sql/ast.ts';
import type { Analysis } from '../analysis.ts';

export interface Finding {
  readonly span: Span;
  /** How the result would be wrong. */
  readonly message: string;
  readonly fix: string;
}

/** A pattern that gives a plausible and wrong number. */
export type SqlRule = (analysis: Analysis) => Finding[];
