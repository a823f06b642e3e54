import { builtInCatalog } from '../catalog/catalog.ts';
import { getMeasure, getMetricMeasures } from '../catalog/sources.ts';
import { getPeriodStart } from '../model/calendar.ts';
import type { Check, MeasurementSpec } from '../model/check.ts';
import { computeDigest } from '../model/digest.ts';
import type { PlannedCheck, PlannedWindow } from '../model/plan.ts';

const sortEntries = <Value>(entries: [string, Value][]) => entries.sort(([a], [b]) => (a < b ? -1 : 1));

function getSubjectIdentity(queryPlan: PlannedCheck['queryPlan']): unknown {
  if (queryPlan.kind !== 'metric') return [queryPlan.kind, queryPlan.sql.trim().replaceAll('\r\n', '\n')];
  const { source, name } = queryPlan;
  // As declared, without inherited gaps.
  const metric = source.metrics?.[name] ?? queryPlan.metric;
  // A built-in metric is identified by name, so that an upgrade keeps findings standing. A project's metric is
  // identified by its definition.
  const isBuiltIn = builtInCatalog.sources.get(source.source)?.metrics?.[name] !== undefined;
  return [
    name,
    sortEntries(Object.entries(queryPlan.params)),
    sortEntries(queryPlan.where.map(({ dimension, tests }) => [dimension, tests])),
    isBuiltIn || [
      source.sql,
      { ...metric, description: '' },
      getMetricMeasures(metric).map((measure) => getMeasure(source, measure)),
    ],
  ];
}

/** A fiscal calendar is part of the identity only where it moves the window's periods. */
function getWindowIdentity({ window }: PlannedWindow): string {
  const isFiscal = window.kind === 'calendar' && getPeriodStart(window, 0) !== getPeriodStart({ unit: window.unit }, 0);
  return isFiscal ? `${window.name} from month ${window.fiscalYearStart}` : window.name;
}

type Measured = Pick<PlannedCheck, 'queryPlan' | 'by' | 'pricing'>;

/**
 * The price basis and the tag rules that decide the value. Empty without them. Exchange rates are omitted: a new
 * month's rate keeps the basis, and must not make every standing finding new.
 */
function getBasisIdentity({ queryPlan, by, pricing }: Measured): unknown[] {
  const isMetric = queryPlan.kind === 'metric';
  const usesPrice =
    !isMetric || queryPlan.hasPriceGuard || queryPlan.metric.gaps?.unpriced_usage || queryPlan.metric.unit === 'money';
  const fields = [...by, ...(isMetric ? queryPlan.where.map(({ field }) => field) : [])];
  return [
    ...(pricing && usesPrice ? [[pricing.table, pricing.rates, pricing.conversion?.currency]] : []),
    ...fields.flatMap(({ tagRule }) => tagRule ?? []),
  ];
}

/**
 * A digest of what a check measures. It is stored in results, so the names and order of the hashed fields must not
 * change.
 */
export const computeDefinitionDigest = (
  check: MeasurementSpec & Pick<Check, 'ignoreBelow' | 'minRows'>,
  measured: Measured,
  time: PlannedWindow | undefined,
): string =>
  computeDigest([
    getSubjectIdentity(measured.queryPlan),
    check.by,
    time && getWindowIdentity(time),
    check.compare,
    check.ignoreBelow,
    check.minRows,
    ...getBasisIdentity(measured),
  ]);
