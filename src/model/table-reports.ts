import type { Evidence, Reason, Results, ResultWindow } from '../results/document.ts';

export const MAX_REPORT_ROWS = 1_000_000;

/** A table or one of its columns, in lower case. */
export interface TableSubject {
  readonly table: string;
  readonly column?: string;
}

/** The fields that the reports of `impact`, `access` and `job-cost` share. */
export interface TableReport extends Pick<Results, 'target' | 'synthetic' | 'notice' | 'as_of' | 'identities'> {
  /** The requested name. */
  readonly subject: string;
  /** The logs record only a subset of the events, so the rows are a lower bound. */
  readonly reading: 'at_least';
  /** `none_recorded`: the subject exists, the log covers the window, and it shows nothing about it. */
  readonly status: 'found' | 'none_recorded' | 'inconclusive';
  /** The evidence issues that may have reduced the rows. */
  readonly gaps: readonly { readonly reason: Reason; readonly message: string }[];
  readonly window: ResultWindow;
  readonly evidence: Evidence;
}
