import type { TableReport } from '../../model/table-reports.ts';
import type { Decimal, Timestamp } from '../../results/document.ts';

export interface Job {
  readonly workspace_id: string;
  readonly job_id: string;
  /** The id, where no name is recorded. */
  readonly name: string;
  /** A bundle's `[dev NAME]` copy of the job that was requested. */
  readonly development_copy: boolean;
}

/**
 * `billed`: all its usage has arrived. `not_arrived`: usage is still due. `unattributable`: it ran on compute that is
 * not billed to a run. `not_started`: it was skipped or blocked.
 */
export type Billing = 'billed' | 'not_arrived' | 'unattributable' | 'not_started';

export interface RunCost {
  readonly run_id: string;
  /** For a run in another region, the start of the last hour that was billed to it. */
  readonly ended_at: Timestamp;
  /** Null for a run in another region. */
  readonly result: string | null;
  readonly billing: Billing;
  /** Both are null where no usage is recorded, and are what has arrived so far where it is `not_arrived`. */
  readonly dbus: Decimal | null;
  readonly cost: Decimal | null;
  /** Usage rows whose cost is missing from `cost`. */
  readonly unpriced_rows: number;
}

export interface SkuCost {
  readonly sku: string | null;
  readonly unit: string | null;
  readonly quantity: Decimal;
  /** Null where none of it has a price. */
  readonly cost: Decimal | null;
  readonly unpriced_rows: number;
}

export interface JobCost extends Job {
  /** Over the runs that are `billed`. Null where there is none. */
  readonly mean_cost: Decimal | null;
  readonly mean_dbus: Decimal | null;
  readonly dearest: RunCost | null;
  readonly runs_per_month: Decimal | null;
  /** Set if the cost of a run moved to a new level in the window, and stayed there. */
  readonly step: { readonly since: string; readonly before: Decimal; readonly after: Decimal } | null;
  /** The cost of a run times the runs in a month: `step.after` if there is a step, and else the mean. */
  readonly month_cost: Decimal | null;
  /** All the usage of `runs`, most expensive first. */
  readonly skus: readonly SkuCost[];
  /** Earliest first. */
  readonly runs: readonly RunCost[];
}

/** The subject is the name or id that was requested. With any gap, the status is `inconclusive`. */
export interface JobCosts extends Omit<TableReport, 'reading'> {
  readonly currency: string;
  /** Whether the runs a month were given, or are each job's rate in the window over 30 days. */
  readonly rate: 'given' | 'observed';
  /** Every job that matches, each on its own. Development copies come last. */
  readonly jobs: readonly JobCost[];
}
