import type { SkuFamily } from '../../model/bundle.ts';
import type { Exact } from '../../model/decimal.ts';
import { SKU_PATTERNS } from './dbu-rates.ts';
import { createPoint, createRange, type Range } from './range.ts';
import { createUnknown, type Unknown } from './types.ts';

export interface SkuPrice {
  readonly cloud: string;
  readonly sku: string;
  /** Per DBU. */
  readonly price: Exact;
}

export interface SkuUsage extends SkuPrice {
  readonly workspaceId: string;
  readonly dbus: Exact;
}

const getTier = (sku: string) => sku.split('_')[0];
const getRegion = (sku: string) => /_(?:COMPUTE|INFERENCE)_(?!\(|PHOTON)(.+)$/.exec(sku)?.[1];

/** The items for which `predicate` holds, or all of them if it holds for none. */
function preferItems<Item>(items: readonly Item[], predicate: (item: Item) => boolean): readonly Item[] {
  const preferred = items.filter(predicate);
  return preferred.length > 0 ? preferred : items;
}

/**
 * What the workspace paid for a DBU of `family`. If it used none, the current prices in its cloud, tier and region, or
 * as many of those as its usage identifies.
 */
export function selectDbuPrice(
  family: SkuFamily,
  workspaceId: string | undefined,
  usage: readonly SkuUsage[],
  prices: readonly SkuPrice[] | Unknown,
): Range | Unknown {
  const isInFamily = ({ sku }: SkuPrice) => SKU_PATTERNS[family].test(sku);
  const ownUsage = preferItems(usage, (row) => row.workspaceId === workspaceId);
  const [mostUsed] = ownUsage.filter(isInFamily).sort((a, b) => b.dbus.cmp(a.dbus));
  if (mostUsed) return createPoint(mostUsed.price);
  if ('kind' in prices) return prices;
  const candidates = [
    ({ cloud }: SkuPrice) => cloud,
    ({ sku }: SkuPrice) => getTier(sku),
    ({ sku }: SkuPrice) => getRegion(sku),
  ].reduce(
    (items, getAttribute) => {
      const used = new Set(ownUsage.map(getAttribute).filter(Boolean));
      return preferItems(items, (item) => used.has(getAttribute(item)));
    },
    prices.filter(isInFamily) as readonly SkuPrice[],
  );
  const amounts = candidates.map(({ price }) => price).sort((a, b) => a.cmp(b));
  const median = amounts[amounts.length >> 1];
  return median ? createRange(median, ...amounts) : createUnknown(`The price table has no SKU for ${family}.`);
}
