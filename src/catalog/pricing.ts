import type { Measure, Metric } from '../model/formats/source.ts';
import type { ConfiguredMetric, ConfiguredSource, Pricing, TagRule } from '../model/pricing.ts';
import type { Catalog, Project } from '../model/project.ts';
import {
  findDimension,
  findJoinedMap,
  getMeasure,
  getReferencedSources,
  getSource,
  getSourceInputs,
} from './sources.ts';

/** The source of non-overlapping price intervals for each price table. */
export const TABLE_PRICES = { list_prices: 'prices', account_prices: 'account_prices' } as const;

/** The sources whose rows have `list_cost` beside `cost` under `pricing`. */
const RUN_COST_SOURCES = ['job_run_usage', 'job_run_costs'];

const pricesUsage = ({ sql = '' }: ConfiguredSource) => sql.includes('{{contract_usage');

/** True if a target's `pricing` changes the amounts of the source. A query that joins the list prices itself keeps them. */
export function usesPricing(catalog: Catalog, name: string): boolean {
  const source = getSource(catalog, name);
  return pricesUsage(source) || getReferencedSources(source).some((input) => usesPricing(catalog, input));
}

/** The target's `pricing`, if it applies to any of `sources`. */
export const getSourcePricing = (
  { catalog, target: { pricing } }: Pick<Project, 'catalog' | 'target'>,
  sources: readonly string[],
): Pricing | undefined => (pricing && sources.some((name) => usesPricing(catalog, name)) ? pricing : undefined);

/** `measure` at list price, if it is a sum of spend in a source that has both prices. */
function createListMeasure(source: ConfiguredSource, measure: Measure): Measure | undefined {
  if (source.source === 'usage' && measure.times === 'price') return { ...measure, times: 'list_price' };
  const sum = RUN_COST_SOURCES.includes(source.source) ? measure.sum?.replace(/\bcost\b/g, 'list_cost') : measure.sum;
  return sum === measure.sum ? undefined : { ...measure, sum };
}

function addListMeasures(source: ConfiguredSource): ConfiguredSource {
  const measures = { ...source.measures };
  const addListValue = (metric: Metric): ConfiguredMetric => {
    const [name] = [metric.value, metric.month_end, metric.ratio, metric.monthly].flat(2).filter(Boolean);
    const listMeasure = name && metric.unit === 'money' && createListMeasure(source, getMeasure(source, name));
    if (!listMeasure) return metric;
    measures[`${name}_at_list_price`] = listMeasure;
    return { ...metric, list_value: [name, `${name}_at_list_price`] };
  };
  const metrics = Object.entries(source.metrics ?? {}).map(([name, metric]) => [name, addListValue(metric)]);
  return { ...source, measures, metrics: Object.fromEntries(metrics) };
}

/** The catalog of a target with `pricing`: money metrics also measure the list price, and may read account prices. */
export function applyPricing(catalog: Catalog, pricing: Pricing | undefined): Catalog {
  if (!pricing) return catalog;
  const sources = new Map<string, ConfiguredSource>(catalog.sources);
  const implicitTables = [`billing.${pricing.table}`];
  for (const [name, source] of sources) {
    if (usesPricing(catalog, name))
      sources.set(name, { ...addListMeasures(source), ...(pricesUsage(source) && { implicitTables }) });
  }
  if (pricing.table === 'account_prices') {
    const sql = getSource(catalog, 'prices')
      .sql?.replaceAll('billing.list_prices', 'billing.account_prices')
      .replaceAll('.effective_list', '');
    const description = "Account prices in the target's currency, cut into intervals that never overlap.";
    sources.set(TABLE_PRICES.account_prices, { source: TABLE_PRICES.account_prices, description, sql });
  }
  return { ...catalog, sources };
}

/** Defaults attribute spend and compute. They must not hide that a table in Unity Catalog has no tag. */
function hasCatalogTags(catalog: Catalog, source: ConfiguredSource): boolean {
  const joined = findJoinedMap(source, findDimension(source, 'tag') ?? {});
  return !!joined && !!getSourceInputs(catalog, joined.source).tables[0]?.table.startsWith('information_schema.');
}

/** The catalog of a project with `tags`. */
export function applyTagRules(catalog: Catalog, rules: readonly TagRule[]): Catalog {
  if (rules.length === 0) return catalog;
  const sources = Array.from(catalog.sources, ([name, source]): [string, ConfiguredSource] => {
    const tagRules = hasCatalogTags(catalog, source) ? rules.map((rule) => ({ ...rule, defaults: [] })) : rules;
    return [name, { ...source, tagRules }];
  });
  return { ...catalog, sources: new Map(sources) };
}
