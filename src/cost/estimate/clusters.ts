import type { ClusterSpec } from '../../model/bundle.ts';
import { createFactor, createPoint, invertFactor, mapRange, multiplyFactors, type Range } from './range.ts';
import { createUnknown, isUnknown, type NodeType, type PricingContext, type Unknown } from './types.ts';

const UNCHANGED = createPoint(1);
/** The margin around the two scaling assumptions, for a doubling. */
const SCALING_MARGIN = 0.1;
/** DBUs per core are constant within an instance family, and differ by up to this factor between families. */
const FAMILY_FACTOR = createFactor(1 / 1.7, 1.7);
/** Photon bills 2.5 to 2.9 times the DBUs of a job, and makes it between 1 and 3 times as fast. */
const JOB_PHOTON_FACTOR = createFactor(2.5 / 3, 2.9);
const ALL_PURPOSE_PHOTON_FACTOR = createFactor(2 / 3, 2);

/** `i3.xlarge` is in `i3`, `n2-highmem-4` in `n2-highmem`, and `Standard_D4ds_v5` in `Standard_Dds_v5`. */
const getFamily = (nodeType = '') =>
  nodeType.startsWith('Standard_') ? nodeType.replace(/\d+/, '') : nodeType.replace(/\..*|-\d+$/, '');

export const getMeanWorkers = ({ workers }: ClusterSpec): number => (workers.min + workers.max) / 2;

function getNodeType(name: string | undefined, { nodeTypes }: Pick<PricingContext, 'nodeTypes'>): NodeType | Unknown {
  if (!name) return createUnknown('A pool or a policy sets the node type, so the size of a node is not known.');
  if (isUnknown(nodeTypes)) return nodeTypes;
  return nodeTypes.get(name) ?? createUnknown(`The node type ${name} is not in compute.node_types.`);
}

/** The cores of each side's driver and worker. If no node type changes, only their ratios matter. */
function getCoreCounts(before: ClusterSpec, after: ClusterSpec, context: Pick<PricingContext, 'nodeTypes'>) {
  if (before.poolId !== after.poolId)
    return createUnknown('The instance pool changes, and its node type is not known.');
  const names = [before.driverNodeType, before.nodeType, after.driverNodeType, after.nodeType];
  const types = names.map((name) => getNodeType(name, context));
  const unknown = types.find(isUnknown);
  if (unknown) return names[0] === names[2] && names[1] === names[3] ? [1, 1, 1, 1] : unknown;
  const hasGpu = (types as NodeType[]).some(({ gpuCount }) => gpuCount > 0);
  if (hasGpu && (getFamily(names[0]) !== getFamily(names[2]) || getFamily(names[1]) !== getFamily(names[3])))
    return createUnknown('The DBU rate of a GPU node does not follow its cores.');
  return (types as NodeType[]).map(({ coreCount }) => coreCount);
}

/**
 * The factor by which the cost of the same work changes. It spans two assumptions: that the duration stays the same,
 * and that it is inversely proportional to the workers' cores.
 */
export function computeResizeFactor(
  before: ClusterSpec,
  after: ClusterSpec,
  context: Pick<PricingContext, 'nodeTypes'>,
  isAllPurpose = false,
): Range<number> | Unknown {
  const coreCounts = getCoreCounts(before, after, context);
  if (isUnknown(coreCounts)) return coreCounts;
  const [oldDriver, oldWorker, newDriver, newWorker] = coreCounts as [number, number, number, number];
  const scaleWorkers = (oldCount: number, newCount: number) => {
    const rateRatio = (newDriver + newCount * newWorker) / (oldDriver + oldCount * oldWorker);
    // On a single node, the driver does the work.
    const capacityRatio = (newCount * newWorker || newDriver) / (oldCount * oldWorker || oldDriver);
    const margin = SCALING_MARGIN * Math.min(1, Math.abs(Math.log2(capacityRatio)));
    const { low, expected, high } = createFactor(rateRatio, rateRatio / capacityRatio);
    return { low: low * (1 - margin), expected, high: high * (1 + margin) };
  };
  const cases = [
    scaleWorkers(getMeanWorkers(before), getMeanWorkers(after)),
    scaleWorkers(before.workers.min, after.workers.min),
    scaleWorkers(before.workers.max, after.workers.max),
  ] as const;
  const photonFactor = isAllPurpose ? ALL_PURPOSE_PHOTON_FACTOR : JOB_PHOTON_FACTOR;
  return [
    {
      low: Math.min(...cases.map(({ low }) => low)),
      expected: cases[0].expected,
      high: Math.max(...cases.map(({ high }) => high)),
    },
    getFamily(before.nodeType) === getFamily(after.nodeType) ? UNCHANGED : FAMILY_FACTOR,
    before.isPhoton === after.isPhoton ? UNCHANGED : after.isPhoton ? photonFactor : invertFactor(photonFactor),
  ].reduce(multiplyFactors);
}

/** The measured rate of `name`, or else that of another size in its family, scaled by cores. */
function computeNodeRate(name: string | undefined, isPhoton: boolean, product: string, context: PricingContext) {
  if (isUnknown(context.nodeRates)) return context.nodeRates;
  const rates = context.nodeRates.filter(
    (rate) => rate.product === product && rate.isPhoton === isPhoton && getFamily(rate.nodeType) === getFamily(name),
  );
  const rate = rates.find(({ nodeType }) => nodeType === name) ?? rates[0];
  if (rate && rate.nodeType === name) return rate.hourlyCost;
  const size = getNodeType(name, context);
  if (isUnknown(size)) return size;
  if (!rate)
    return createUnknown(`No ${product} cluster of the family of ${name} ran in 30 days, so its rate is not known.`);
  const measuredSize = getNodeType(rate.nodeType, context);
  return isUnknown(measuredSize) ? measuredSize : rate.hourlyCost.times(size.coreCount).div(measuredSize.coreCount);
}

/** The cost of one hour. An autoscaling cluster is expected at its minimum if `isMostlyIdle`, and else at its mean. */
export function computeClusterRate(
  cluster: ClusterSpec,
  product: string,
  context: PricingContext,
  isMostlyIdle = false,
): Range | Unknown {
  const driverRate = computeNodeRate(cluster.driverNodeType, cluster.isPhoton, product, context);
  const workerRate = computeNodeRate(cluster.nodeType, cluster.isPhoton, product, context);
  if (isUnknown(workerRate)) return workerRate;
  if (isUnknown(driverRate)) return driverRate;
  const { min, max } = cluster.workers;
  const workerCount = { low: min, expected: isMostlyIdle ? min : getMeanWorkers(cluster), high: max };
  return mapRange(workerCount, (count) => driverRate.plus(workerRate.times(count)));
}
