import type { TableReport } from '../../model/table-reports.ts';
import type { Instant } from '../../model/time.ts';
import type { Timestamp } from '../../results/document.ts';

export type Direction = 'downstream' | 'upstream';

/** An edge of the lineage graph. `near` is the end towards the subject. A plain read or write has only one end. */
export interface LineageEdge {
  readonly near: string | null;
  readonly far: string | null;
}

/** An edge, with the entity that created it and the time of its latest event. */
export interface LineageRecord extends LineageEdge {
  readonly workspaceId: string | null;
  readonly entityType: string | null;
  readonly entityId: string | null;
  /** Set only where there is no entity. */
  readonly user: string | null;
  readonly time: Instant;
}

/** A table, column or storage path, `depth` flows away from the subject. */
export interface ReachedAsset {
  readonly name: string;
  readonly kind: 'table' | 'column' | 'path';
  readonly depth: number;
  /** Its predecessor on a shortest path from the subject. */
  readonly via: string;
  readonly last_seen: Timestamp;
}

/** What read an asset, or upstream, what wrote it. */
export interface Actor {
  /** `job`, `pipeline`, `dashboard`, `notebook`, `query`, or `user` where lineage names nothing else. */
  readonly kind: string;
  readonly name: string;
  /** `WORKSPACE/ID`; null for a user. */
  readonly id: string | null;
  readonly asset: string;
  /** One more than the asset's. */
  readonly depth: number;
  readonly last_seen: Timestamp;
}

export interface Lineage {
  readonly assets: readonly ReachedAsset[];
  readonly actors: readonly Actor[];
  /** Each flow between the subject and the assets, in the direction of the data. */
  readonly flows: readonly { readonly from: string; readonly to: string }[];
  /** One of the assets leads back to the subject. */
  readonly cycle: boolean;
  /** More is recorded beyond the depth limit. */
  readonly cut_off: boolean;
}

export interface Impact extends TableReport, Lineage {
  readonly direction: Direction;
  readonly depth_limit: number | null;
}
