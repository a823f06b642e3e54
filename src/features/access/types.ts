import type { TableReport } from '../../model/table-reports.ts';
import type { Timestamp } from '../../results/document.ts';

export interface PrivilegeChange {
  readonly principal: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** Equivalent requests of one identity. Each permission change is a separate entry. */
export interface AccessEntry {
  readonly kind: 'read' | 'lookup' | 'denied' | 'grant' | 'delete';
  readonly user: string | null;
  /** The table, its schema or its catalog. A Delta Sharing event may have `*` for the catalog and the schema. */
  readonly object: string;
  /** The audited action, or `lineage`. */
  readonly action: string;
  readonly recorded_by: 'audit' | 'sharing' | 'lineage';
  /** READ or READ_WRITE. */
  readonly operation: string | null;
  readonly count: number;
  readonly first_seen: Timestamp;
  readonly last_seen: Timestamp;
  /** On a grant. Null where the log's record of it cannot be read, as when it was truncated. A new owner gains `OWNERSHIP`. */
  readonly changes?: readonly PrivilegeChange[] | null;
}

export interface Access extends TableReport {
  readonly entries: readonly AccessEntry[];
}
