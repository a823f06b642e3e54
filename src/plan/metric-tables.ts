import { collectColumns, getQueryJoins } from '../catalog/aggregate-queries.ts';
import {
  findUsedJoins,
  getJoinTables,
  getLabelTables,
  getOptionalTableNotes,
  getSourceInputs,
} from '../catalog/sources.ts';
import { isEventTable } from '../catalog/tables.ts';
import type { Table } from '../model/formats/table.ts';
import type { Field, FieldFilter, MetricQueryPlan, PlannedCheck } from '../model/plan.ts';
import type { Catalog } from '../model/project.ts';
import { type MetricCheck, resolveCurrentQuery } from './query-requests.ts';

type MetricTables = Pick<PlannedCheck, 'tables' | 'optionalTables' | 'inventories'> & { readonly windowed: boolean };

const removeLabel = (field: Field): Field => ({ ...field, label: undefined });

/** If a single-value filter matches an id, the value is not a name, so names are not required. */
const hasSingleValue = ({ tests: [test, ...others] }: FieldFilter) =>
  test?.kind === 'one_of' && test.values.length === 1 && others.length === 0;

/** The joins that evaluation requires. A label is optional unless a filter, a listed group or a waiver matches it. */
function findRequiredJoins(
  matchedDimensions: readonly string[],
  queryPlan: MetricQueryPlan,
  by: readonly Field[],
  catalog: Catalog,
): string[] {
  const requiresJoins = ({ dimension }: Field) => dimension.hidden_unjoined === undefined;
  const where = queryPlan.where
    .filter(({ field }) => requiresJoins(field))
    .map((filter) => (hasSingleValue(filter) ? { ...filter, field: removeLabel(filter.field) } : filter));
  const { query } = resolveCurrentQuery({
    queryPlan: { ...queryPlan, where },
    by: by.filter(requiresJoins).map((field) => (matchedDimensions.includes(field.name) ? field : removeLabel(field))),
  });
  return getQueryJoins(catalog, query);
}

/** The required and optional tables of a metric. */
export function resolveMetricTables(
  matchedDimensions: readonly string[],
  queryPlan: MetricQueryPlan,
  by: readonly Field[],
  catalog: Catalog,
): MetricTables {
  const { source, metric } = queryPlan;
  const { query } = resolveCurrentQuery({ queryPlan, by });
  const sourceInputs = getSourceInputs(catalog, source.source);
  const joins = getQueryJoins(catalog, query);
  const requiredJoins = joins.length > 0 ? findRequiredJoins(matchedDimensions, queryPlan, by, catalog) : [];
  const optionalTableNotes = getOptionalTableNotes(catalog, source, metric);
  const requiredTables = new Set(
    [...sourceInputs.tables, ...getJoinTables(catalog, source, requiredJoins)].filter(
      ({ table }) => optionalTableNotes[table] === undefined,
    ),
  );
  const allTables = new Set([...sourceInputs.tables, ...getJoinTables(catalog, source, joins)]);

  // If no cluster is visible, no row joins to an all-purpose cluster, which would be read as a zero.
  const filterExpressions = [...(query.rows ? [query.rows] : []), ...query.filter.flatMap(collectColumns)].map(
    ({ sql }) => sql,
  );
  const filterTables =
    metric.empty === 'none_recorded' ? getJoinTables(catalog, source, findUsedJoins(source, filterExpressions)) : [];
  const isInventory = (table: Table) => table.kind === 'versions' && requiredTables.has(table);
  return {
    tables: [...requiredTables],
    optionalTables: [...allTables].filter((table) => !requiredTables.has(table)),
    inventories: [
      ...sourceInputs.tables.slice(0, 1).filter((table) => !isEventTable(table)),
      ...filterTables.filter(isInventory),
    ],
    windowed: source.time !== undefined || sourceInputs.windowed || [...allTables].some(isEventTable),
  };
}

/** `metricCheck` adapted to run without the optional tables in `unavailableTables`. */
export function removeUnavailableTables(
  metricCheck: MetricCheck,
  unavailableTables: readonly Table[],
  catalog: Catalog,
): MetricCheck {
  const { source, where } = metricCheck.queryPlan;
  const includesUnavailable = (tables: readonly Table[]) => tables.some((table) => unavailableTables.includes(table));
  function markUnjoined(field: Field): Field {
    const { dimension, keys } = field;
    const joins = findUsedJoins(
      source,
      keys.map(({ sql }) => sql),
    );
    const hidden = includesUnavailable(getJoinTables(catalog, source, joins)) && dimension.hidden_unjoined;
    return hidden ? { ...field, dimension: { ...dimension, hidden } } : field;
  }
  // The object is then matched by id only, since the remaining names would miss some of its rows.
  const adaptFilterField = (field: Field) =>
    includesUnavailable(getLabelTables(catalog, source, field.dimension)) ? removeLabel(field) : markUnjoined(field);
  return {
    ...metricCheck,
    by: metricCheck.by.map(markUnjoined),
    queryPlan: {
      ...metricCheck.queryPlan,
      where: where.map((filter) => ({ ...filter, field: adaptFilterField(filter.field) })),
    },
  };
}
