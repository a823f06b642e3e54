import { createUnknown, isUnknown, type Unknown } from '../../cost/estimate/types.ts';
import type { BundleResource, Deployment } from '../../model/bundle.ts';
import type { AggregateRow } from '../../model/query-result.ts';
import {
  createInFilter,
  type EstimateSession,
  getLookbackDays,
  getRecentInterval,
  querySource,
} from './source-queries.ts';

/** A resource that exists in the account. */
export interface DeployedResource {
  readonly workspaceId: string;
  readonly id: string;
  readonly name: string;
  /** For a job that a bundle deployed: the file in the deployment's state directory. */
  readonly metadataPath?: string;
  readonly createdAt?: number;
}

export interface Inventory {
  getWorkspaceId(deployment: Deployment | undefined): string | undefined;
  findDeployed(resource: BundleResource, deployment: Deployment): DeployedResource | Unknown;
  /** The `[dev NAME]` copies of `resource`, and the resources that have its name in one of `developmentTargets`. */
  findDevelopmentCopies(
    resource: BundleResource,
    developmentTargets: readonly Deployment[],
  ): readonly DeployedResource[] | Unknown;
}

type Listing = ReadonlyMap<string, readonly DeployedResource[]>;

const LISTED_TYPES: Readonly<Record<string, { source: string; keys: string[]; rows?: string }>> = {
  jobs: { source: 'jobs', keys: ['workspace_id', 'job_id', 'name'] },
  pipelines: { source: 'pipelines', keys: ['workspace_id', 'pipeline_id', 'name'] },
  sql_warehouses: { source: 'warehouses', keys: ['workspace_id', 'warehouse_id', 'warehouse_name'] },
  clusters: {
    source: 'clusters',
    keys: ['workspace_id', 'cluster_id', 'cluster_name'],
    rows: "cluster_source IN ('UI', 'API')",
  },
};
const JOB_DETAIL_KEYS = ['deployment.metadata_file_path', 'CAST(unix_millis(create_time) AS STRING)'];
/** The id and name under which billing records a resource. Only billing knows a job in another region. */
const BILLED_TYPES: Readonly<Record<string, readonly [id: string, name: string]>> = {
  jobs: ['usage_metadata.job_id', 'usage_metadata.job_name'],
  model_serving_endpoints: ['usage_metadata.endpoint_name', 'usage_metadata.endpoint_name'],
  vector_search_endpoints: ['usage_metadata.endpoint_name', 'usage_metadata.endpoint_name'],
  apps: ['usage_metadata.app_name', 'usage_metadata.app_name'],
};
const DEVELOPMENT_PREFIX = /^\[dev [^\]]*\] /;

const getHostname = (url: string) => url.toLowerCase().replace(/^https?:\/\/|[/?].*/g, '');

/** A reference that only a workspace resolves, such as the current user, matches any text. */
const createPattern = (text: string) =>
  new RegExp(
    `^${text
      .split(/\$\{[^}]*\}/)
      .map(RegExp.escape)
      .join('.+')}$`,
  );

function indexByName(rows: readonly AggregateRow[] | Unknown): Listing | Unknown {
  if (isUnknown(rows)) return rows;
  const resources = rows.map(({ keys: [workspaceId, id, name, metadataPath, createdAt] }) => ({
    workspaceId: workspaceId ?? '',
    id: id ?? '',
    name: name ?? '',
    metadataPath: metadataPath ?? undefined,
    createdAt: createdAt ? Number(createdAt) : undefined,
  }));
  return Map.groupBy(resources, ({ name }) => name);
}

function findByName(listing: Listing, name: string): readonly DeployedResource[] {
  if (!name.includes('${')) return listing.get(name) ?? [];
  const pattern = createPattern(name);
  return [...listing].flatMap(([candidate, resources]) => (pattern.test(candidate) ? resources : []));
}

async function listResources(session: EstimateSession, type: string): Promise<Listing | Unknown> {
  const query = LISTED_TYPES[type];
  if (!query) return new Map();
  // An export may lack the columns of `JOB_DETAIL_KEYS`.
  const detailed =
    type === 'jobs' && (await querySource(session, { ...query, keys: [...query.keys, ...JOB_DETAIL_KEYS] }));
  return indexByName(detailed && !isUnknown(detailed) ? detailed : await querySource(session, query));
}

async function listBilledResources(
  session: EstimateSession,
  type: string,
  names: readonly string[],
): Promise<Listing | Unknown> {
  const keys = BILLED_TYPES[type];
  if (!keys || names.length === 0) return new Map();
  const interval = getRecentInterval(session.context.asOf, getLookbackDays(session));
  const filter = [createInFilter(keys[1], names)];
  return indexByName(
    await querySource(session, { source: 'usage', keys: ['workspace_id', ...keys], filter, interval }),
  );
}

/** Prefers the jobs that `deployment` wrote, and excludes those of the bundle's other targets. */
function filterByDeployment(candidates: readonly DeployedResource[], { bundle, target, statePath }: Deployment) {
  const removeMount = (path = '') => path.replace(/^\/Workspace\//, '/');
  const pattern = createPattern(removeMount(`${statePath}/metadata.json`));
  const own = candidates.filter(({ metadataPath }) => pattern.test(removeMount(metadataPath)));
  if (own.length > 0) return own;
  return candidates.filter(({ metadataPath = '' }) => {
    const [, deployedBundle, deployedTarget] = /\/\.bundle\/([^/]+)\/([^/]+)\/state\//.exec(metadataPath) ?? [];
    return deployedBundle !== bundle || deployedTarget === target;
  });
}

/** Lists the account's resources of the types in `resources`, in a number of statements that depends only on the types. */
export async function loadInventory(
  session: EstimateSession,
  resources: readonly { readonly resource: BundleResource; readonly isNew: boolean }[],
  hasHost: boolean,
): Promise<Inventory> {
  const loadType = async ([type, items]: [string, typeof resources]) => {
    const listed = await listResources(session, type);
    const unlisted = items.filter(
      ({ resource, isNew }) => !isNew && !isUnknown(listed) && findByName(listed, resource.name).length === 0,
    );
    const billed = await listBilledResources(
      session,
      type,
      unlisted.map(({ resource }) => resource.name),
    );
    const all = isUnknown(listed) ? [] : [...listed.values()].flat();
    const copies = Map.groupBy(
      all.filter(({ name }) => DEVELOPMENT_PREFIX.test(name)),
      ({ name }) => name.replace(DEVELOPMENT_PREFIX, ''),
    );
    return [
      type,
      { listed, billed, copies, listedWorkspaces: new Set(all.map(({ workspaceId }) => workspaceId)) },
    ] as const;
  };
  const [workspaces, ...entries] = await Promise.all([
    hasHost ? querySource(session, { source: 'workspaces', keys: ['workspace_url', 'workspace_id'] }) : [],
    ...Array.from(
      Map.groupBy(resources, ({ resource }) => resource.type),
      loadType,
    ),
  ]);
  const listings = new Map(entries);
  const workspaceIds = new Map(
    isUnknown(workspaces) ? [] : workspaces.map(({ keys }) => [getHostname(keys[0] ?? ''), keys[1]]),
  );
  const getWorkspaceId: Inventory['getWorkspaceId'] = (deployment) =>
    deployment?.host && (workspaceIds.get(getHostname(deployment.host)) ?? /\badb-(\d+)\./.exec(deployment.host)?.[1]);
  const getListings = ({ type }: BundleResource) => listings.get(type) as (typeof entries)[number][1];

  return {
    getWorkspaceId,
    findDeployed(resource, deployment) {
      const { listed, billed, listedWorkspaces } = getListings(resource);
      if (isUnknown(listed)) return listed;
      if (isUnknown(billed)) return billed;
      const workspaceId = getWorkspaceId(deployment);
      const identified = resource.deployedId
        ? [...listed.values()].flat().filter(({ id }) => id === resource.deployedId)
        : [];
      const named = [
        ...identified,
        ...findByName(listed, resource.name),
        // In a listed workspace, a job that only billing knows has been deleted or renamed.
        ...findByName(billed, resource.name).filter((item) => !listedWorkspaces.has(item.workspaceId)),
      ];
      const matches = filterByDeployment(
        named.filter((item) => !workspaceId || item.workspaceId === workspaceId),
        deployment,
      );
      if (matches.length === 1) return matches[0] as DeployedResource;
      if (matches.length === 0)
        return createUnknown(
          `No deployed resource${workspaceId ? ` in workspace ${workspaceId}` : ''} is named ${resource.name}.`,
        );
      const ids = matches.slice(0, 5).map((item) => `${item.id} in workspace ${item.workspaceId}`);
      return createUnknown(
        `${matches.length} deployed resources are named ${resource.name}: ${ids.sort().join(', ')}.`,
      );
    },
    findDevelopmentCopies(resource, developmentTargets) {
      const { listed, copies } = getListings(resource);
      if (isUnknown(listed)) return listed;
      const names = developmentTargets.flatMap(({ resources }) => resources.get(resource.key)?.name ?? []);
      return [
        ...new Set([
          ...(copies.get(resource.unprefixedName) ?? []),
          ...names.flatMap((name) => findByName(listed, name)),
        ]),
      ];
    },
  };
}
