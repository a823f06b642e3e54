import type { LineageEdge } from './types.ts';

export interface Visit {
  readonly depth: number;
  /** Absent on the start. */
  readonly via?: string;
}

/**
 * Breadth-first search: each node is visited once at its minimum depth, so cycles terminate and time is linear in
 * `edges`.
 */
export function traverseLineage(start: string, edges: readonly LineageEdge[], maxDepth: number): Map<string, Visit> {
  const successors = new Map<string, string[]>();
  for (const { near, far } of edges) {
    if (near !== null && far !== null) successors.getOrInsertComputed(near, () => []).push(far);
  }
  const visits = new Map<string, Visit>([[start, { depth: 0 }]]);
  // A Map's iterator also yields entries added during iteration, so it serves as the queue.
  for (const [node, { depth }] of visits) {
    if (depth >= maxDepth) break;
    for (const next of successors.get(node)?.sort() ?? []) {
      if (!visits.has(next)) visits.set(next, { depth: depth + 1, via: node });
    }
  }
  return visits;
}
