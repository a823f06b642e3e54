import type { BundleResource, ResourcePair, WorkloadSpec } from '../model/bundle.ts';

/** The key of a resource that a task names by a literal id, as `TYPE.id:ID`, or by a lookup, as `TYPE.name:NAME`. */
const EXTERNAL_KEY = /^(jobs|pipelines)\.(id|name):(.+)$/;
/** The bundle does not define its settings, so only its history determines its cost. */
const EXTERNAL_SPEC: WorkloadSpec = {
  kind: 'workload',
  triggers: [],
  hasPausedTrigger: false,
  maxConcurrentRuns: Number.POSITIVE_INFINITY,
  isQueued: true,
  tasks: new Map(),
};

/** The key of the resource that a task's `job_id` or `pipeline_id` starts. Undefined if it is known only at run time. */
export function getChildKey(type: 'jobs' | 'pipelines', id: string): string | undefined {
  const [, key] = /^\$\{resources\.((?:jobs|pipelines)\.[^.]+)\.id\}$/.exec(id) ?? [];
  if (key) return key;
  const [, name] = /^(?:job|pipeline) (.+)$/.exec(id) ?? [];
  if (name) return `${type}.name:${name}`;
  return /^[\w-]+$/.test(id) ? `${type}.id:${id}` : undefined;
}

export const isExternalChild = ({ head }: ResourcePair): boolean => head?.spec === EXTERNAL_SPEC;

const getTasks = (resource: BundleResource | undefined) =>
  resource?.spec.kind === 'workload' ? resource.spec.tasks : EXTERNAL_SPEC.tasks;

/** Adds an unchanged pair for each resource outside `pairs` that one of their jobs starts. */
export function addExternalChildren(pairs: readonly ResourcePair[]): ResourcePair[] {
  const baseKeys = new Set(pairs.map(({ base }) => base?.key));
  const children = new Map<string, ResourcePair>();
  for (const pair of pairs) {
    for (const parent of [pair.base, pair.head].filter((resource) => resource !== undefined)) {
      for (const [taskKey, { compute }] of getTasks(parent)) {
        const [key, type = '', field, name = ''] = (compute.kind === 'child' && EXTERNAL_KEY.exec(compute.id)) || [];
        if (!key || children.has(key)) continue;
        const child: BundleResource = {
          key,
          type,
          name,
          unprefixedName: name,
          deployedId: field === 'id' ? name : undefined,
          product: type === 'jobs' ? 'JOBS' : 'DLT',
          tags: {},
          spec: EXTERNAL_SPEC,
          settings: new Map(),
          span: parent.span,
        };
        // If the child has moved to another bundle, the base starts it under its former key.
        const before = getTasks(pair.base).get(taskKey)?.compute;
        const hasMoved = before?.kind === 'child' && !baseKeys.has(before.id) && !EXTERNAL_KEY.test(before.id);
        children.set(key, { base: hasMoved ? { ...child, key: before.id } : child, head: child, changes: [] });
      }
    }
  }
  return [...pairs, ...children.values()];
}
