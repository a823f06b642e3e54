import { markPersonal } from '../../model/personal.ts';
import { formatIsoTime, type Instant } from '../../model/time.ts';
import { traverseLineage } from './traversal.ts';
import type { Actor, Direction, Lineage, LineageRecord, ReachedAsset } from './types.ts';

export interface TraceOptions {
  readonly start: string;
  readonly isColumn: boolean;
  readonly direction: Direction;
  readonly maxDepth: number;
}

const ACTOR_KINDS = new Map([
  ['DASHBOARD_V3', 'dashboard'],
  ['DBSQL_DASHBOARD', 'dashboard'],
  ['DBSQL_QUERY', 'query'],
]);

function getActor({ workspaceId, entityType, entityId, user }: LineageRecord): Pick<Actor, 'kind' | 'name' | 'id'> {
  const kind = entityType && (ACTOR_KINDS.get(entityType) ?? entityType.toLowerCase());
  if (entityId === null)
    return { kind: kind ?? 'user', name: user === null ? 'unknown' : markPersonal(user), id: null };
  return { kind: kind ?? 'other', name: entityId, id: workspaceId === null ? entityId : `${workspaceId}/${entityId}` };
}

const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Keeps one entry a key, with the latest time at which it was seen. */
function recordLatest<Entry>(entries: Map<string, [Entry, Instant]>, key: string, entry: Entry, time: Instant): void {
  if ((entries.get(key)?.[1] ?? -Infinity) < time) entries.set(key, [entry, time]);
}

/** The assets and actors that `records` connect to `start`, nearest first. */
export function traceLineage(
  records: readonly LineageRecord[],
  { start, isColumn, direction, maxDepth }: TraceOptions,
): Lineage {
  const visits = traverseLineage(start, records, maxDepth);
  const flows = new Map<string, [Lineage['flows'][number], Instant]>();
  const actors = new Map<string, [Omit<Actor, 'last_seen'>, Instant]>();
  let [cycle, cutOff] = [false, false];
  for (const record of records) {
    const { near, far, time } = record;
    const depth = near === null ? undefined : visits.get(near)?.depth;
    if (near === null || depth === undefined) continue;
    if (depth >= maxDepth) {
      cutOff = true;
      continue;
    }
    const actor = getActor(record);
    recordLatest(
      actors,
      `${near}\0${actor.kind}\0${actor.id ?? actor.name}`,
      { ...actor, asset: near, depth: depth + 1 },
      time,
    );
    // A MERGE reads the table that it writes. Such self-edges are skipped.
    if (far === null || far === near) continue;
    cycle ||= far === start;
    recordLatest(
      flows,
      `${near}\0${far}`,
      direction === 'downstream' ? { from: near, to: far } : { from: far, to: near },
      time,
    );
  }
  const assets = Array.from(visits).flatMap(([name, { depth, via }]): ReachedAsset[] => {
    if (via === undefined) return [];
    // No catalog name may hold a slash, and every storage path does.
    const kind = isColumn ? 'column' : name.includes('/') ? 'path' : 'table';
    return [{ name, kind, depth, via, last_seen: formatIsoTime(flows.get(`${via}\0${name}`)?.[1] ?? 0) }];
  });
  return {
    assets: assets.sort((a, b) => a.depth - b.depth || compareText(a.name, b.name)),
    actors: Array.from(actors)
      .sort(([keyA, [a]], [keyB, [b]]) => a.depth - b.depth || compareText(keyA, keyB))
      .map(([, [actor, time]]) => ({ ...actor, last_seen: formatIsoTime(time) })),
    flows: Array.from(flows)
      .sort(([a], [b]) => compareText(a, b))
      .map(([, [flow]]) => flow),
    cycle,
    cut_off: cutOff,
  };
}
