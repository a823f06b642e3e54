import type { BundleResource, ResourcePair } from '../../model/bundle.ts';
import { priceService } from './price-service.ts';
import { priceWorkload } from './price-workload.ts';
import { createRunCounter, type StartGraph } from './run-counts.ts';
import {
  createUnknown,
  createUnknownPricing,
  type History,
  type Pricing,
  type PricingContext,
  type Unknown,
} from './types.ts';

const MAX_LISTED_SETTINGS = 3;

/** True if `pair` is added or removed, has a changed setting, or is started at different times. */
export const canCostChange = (pair: ResourcePair, graph: StartGraph): boolean =>
  !pair.base || !pair.head || pair.changes.length > 0 || graph.haveStartsChanged(pair);

/** Settings outside the model make an otherwise unchanged cost unknown, and are a caveat on a priced change. */
function applyUnmodelledChanges(pricing: Pricing, { changes }: ResourcePair): Pricing {
  const paths = changes.filter(({ isModelled }) => !isModelled).map(({ path }) => path);
  const { monthlyChange, ...details } = pricing;
  if (paths.length === 0 || !monthlyChange || pricing.runsAfter === 0) return pricing;
  const omitted = paths.length > MAX_LISTED_SETTINGS ? ` and ${paths.length - MAX_LISTED_SETTINGS} more` : '';
  const reason = `The effect of ${paths.slice(0, MAX_LISTED_SETTINGS).join(', ')}${omitted} on cost is not modelled.`;
  if (monthlyChange.low.eq(0) && monthlyChange.high.eq(0)) return createUnknownPricing(createUnknown(reason), details);
  return { ...pricing, reasons: [...pricing.reasons, reason] };
}

/** Returns a function that prices the change of one of the resources in `graph`. */
export function createChangePricer(
  graph: StartGraph,
  getHistory: (pair: ResourcePair) => History | Unknown,
  context: PricingContext,
): (pair: ResourcePair) => Pricing {
  const countRuns = createRunCounter(graph, getHistory, context.asOf);
  return (pair) => {
    const { spec, type } = (pair.head ?? pair.base) as BundleResource;
    if (spec.kind === 'unsupported') return createUnknownPricing(createUnknown(`There is no cost model for ${type}.`));
    const history = getHistory(pair);
    const pricing =
      spec.kind === 'service'
        ? priceService(pair, history, context)
        : priceWorkload({ pair, history, before: countRuns(pair, 'base'), after: countRuns(pair, 'head') }, context);
    return applyUnmodelledChanges(pricing, pair);
  };
}
