import {
  APP_DBUS,
  GPU_DBUS,
  SERVING_CONCURRENCY,
  VECTOR_SEARCH_DBUS,
  WAREHOUSE_DBUS,
} from '../cost/estimate/dbu-rates.ts';
import type { Bounds, ServiceSpec } from '../model/bundle.ts';
import type { Node } from '../project/yaml/node.ts';
import { getBoolean, getItems, getNumber, getText } from './nodes.ts';
import { readCluster } from './workloads.ts';

const scaleBounds = (rate: number | undefined, min: number, max: number): Bounds | undefined =>
  rate === undefined ? undefined : { min: rate * min, max: rate * Math.max(min, max) };

/** An idle timeout of 0 minutes disables it. */
const readUptime = (idleMinutes: number) =>
  ({ uptime: idleMinutes === 0 ? 'always' : 'on_demand', idleMinutes }) as const;

export function readWarehouse(warehouse: Node): ServiceSpec {
  const size = (getText(warehouse, 'cluster_size') ?? '').toUpperCase().replaceAll('-', '_');
  const clusterCounts = [
    getNumber(warehouse, 'min_num_clusters') || 1,
    getNumber(warehouse, 'max_num_clusters') ?? 1,
  ] as const;
  const classicSku = getText(warehouse, 'warehouse_type') === 'PRO' ? 'sql_pro' : 'sql_classic';
  const sku = getBoolean(warehouse, 'enable_serverless_compute') ? 'sql_serverless' : classicSku;
  return {
    kind: 'service',
    capacity: { kind: 'dbus', sku, dbus: scaleBounds(WAREHOUSE_DBUS.get(size), ...clusterCounts) },
    ...readUptime(getNumber(warehouse, 'auto_stop_mins') ?? 120),
  };
}

export const readAllPurposeCluster = (cluster: Node): ServiceSpec => ({
  kind: 'service',
  capacity: { kind: 'cluster', cluster: readCluster(cluster) },
  ...readUptime(getNumber(cluster, 'autotermination_minutes') ?? 60),
});

function readServedEntity(entity: Node): Bounds | undefined {
  const tokenPricedFields = ['external_model.name', 'max_provisioned_throughput', 'provisioned_model_units'];
  if (tokenPricedFields.some((path) => getText(entity, path))) return undefined;
  const size = SERVING_CONCURRENCY.get((getText(entity, 'workload_size') ?? 'Small').toUpperCase());
  const min = getNumber(entity, 'min_provisioned_concurrency') ?? size?.min;
  const max = getNumber(entity, 'max_provisioned_concurrency') ?? size?.max;
  if (min === undefined || max === undefined) return undefined;
  const type = getText(entity, 'workload_type') ?? 'CPU';
  // A GPU replica serves 4 concurrent requests.
  return type === 'CPU' ? { min, max } : scaleBounds(GPU_DBUS.get(type), min / 4, max / 4);
}

export function readServingEndpoint(endpoint: Node): ServiceSpec {
  const entities = [...getItems(endpoint, 'config.served_entities'), ...getItems(endpoint, 'config.served_models')];
  const alwaysOn = entities.filter((entity) => !getBoolean(entity, 'scale_to_zero_enabled'));
  const sumRates = (nodes: readonly Node[], bound: keyof Bounds) =>
    nodes.reduce((sum, entity) => sum + (readServedEntity(entity)?.[bound] ?? Number.NaN), 0);
  const dbus = { min: sumRates(alwaysOn.length > 0 ? alwaysOn : entities, 'min'), max: sumRates(entities, 'max') };
  return {
    kind: 'service',
    capacity: { kind: 'dbus', sku: 'serving', dbus: dbus.max > 0 ? dbus : undefined },
    uptime: alwaysOn.length > 0 ? 'always' : 'on_demand',
  };
}

export function readApp(app: Node): ServiceSpec {
  const rate = APP_DBUS.get(getText(app, 'compute_size') ?? 'MEDIUM');
  const dbus = scaleBounds(
    rate,
    getNumber(app, 'compute_min_instances') || 1,
    getNumber(app, 'compute_max_instances') ?? 1,
  );
  const uptime = getBoolean(app, 'lifecycle.started') === false ? 'stopped' : 'always';
  return { kind: 'service', capacity: { kind: 'dbus', sku: 'apps', dbus }, uptime };
}

/** One unit, which is the minimum. The size of the indexes is not in the bundle. */
export function readVectorSearchEndpoint(endpoint: Node): ServiceSpec {
  const dbus = scaleBounds(VECTOR_SEARCH_DBUS.get(getText(endpoint, 'endpoint_type') ?? 'STANDARD'), 1, 1);
  return { kind: 'service', capacity: { kind: 'dbus', sku: 'serving', dbus }, uptime: 'always' };
}
