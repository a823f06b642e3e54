import { getMetricGaps } from '../catalog/sources.ts';
import { MAX_GROUPS } from '../model/aggregate-query.ts';
import { getBounds } from '../model/conditions.ts';
import { Exact, isDecimal, ZERO } from '../model/decimal.ts';
import type { ResultColumn, Rows } from '../model/engine.ts';
import { formatCount, formatKey } from '../model/format-value.ts';
import type { Field, SqlQueryPlan } from '../model/plan.ts';
import { createGroupLimitFailure, isQueryFailure, type QueryFailure } from '../model/query-result.ts';
import { DAY } from '../model/time.ts';
import { RETENTION_WINDOW } from '../model/windows.ts';
import type { EvaluationContext } from './context.ts';
import { getMeasureTotal } from './formula.ts';
import { createDimensionValue, type DimensionValue, getGroupId, toGroupKey } from './group-key.ts';
import type { MetricValue, MetricValues } from './metric-value.ts';
import { expandToEveryBucket, getTimeBucket, isSettledBucket } from './time-buckets.ts';

/** The columns that the compiler adds to the rows of `failing_rows`. */
const [ROWS_IN_GROUP, RANK_IN_GROUP] = ['lakegate_rows', 'lakegate_place'];

const createStatementFailure = (message: string): QueryFailure => ({ kind: 'failure', code: 'statement', message });

/** The unpriced and ambiguous rows of all usage in the window. They apply to every group. */
function countGuardedGaps(
  context: EvaluationContext,
  { priceGuard }: SqlQueryPlan,
): MetricValue['gaps'] | QueryFailure {
  if (!priceGuard) return {};
  const state = context.requestQuery({ kind: 'current' });
  if (state.status !== 'loaded') return state.status === 'failed' ? state.failure : {};
  const countRows = (measure: string) => ({
    current: getMeasureTotal(state.groups[0], measure).toNumber(),
    baseline: 0,
  });
  return Object.fromEntries(
    getMetricGaps(priceGuard.metric).map(({ reason, measure }) => [reason, countRows(measure)]),
  );
}

/**
 * Creates a reader of one key column. A column named `day` that contains dates or midnights is treated as the `day`
 * dimension.
 */
function createKeyReader(
  field: Field,
  index: number,
  { columns, rows }: Rows,
): (row: Rows['rows'][number]) => DimensionValue {
  const parseDay = (text: string | null | undefined) => (text ? Date.parse(text) / DAY : null);
  const holdsTimes = /^(date|timestamp)$/.test((columns[index] as ResultColumn).kind);
  if (field.name !== 'day' || !holdsTimes || !rows.every((row) => Number.isInteger(parseDay(row[index]) ?? 0)))
    return (row) => createDimensionValue(field, [row[index] ?? null]);
  const asDay = { ...field, timeGrain: 'day' as const };
  return (row) => createDimensionValue(asDay, [parseDay(row[index])?.toString() ?? null]);
}

/** The rows of `result`, with those of `leadingGroupIds` first. Each of those groups gets a row before any gets two. */
export function sortRowsByGroup(result: Rows, by: readonly Field[], leadingGroupIds: readonly string[]): Rows {
  const names = result.columns.map(({ name }) => name.toLowerCase());
  const keyReaders = by.map((field) => createKeyReader(field, names.indexOf(field.name.toLowerCase()), result));
  const groupIndexes = new Map(leadingGroupIds.map((id, index) => [id, index]));
  const rankedRows = result.rows.map((row) => {
    const groupIndex = groupIndexes.get(getGroupId(keyReaders.map((read) => read(row))));
    const rank = Number(row[names.indexOf(RANK_IN_GROUP)] ?? 0);
    return { row, order: groupIndex === undefined ? Number.MAX_VALUE : rank * groupIndexes.size + groupIndex };
  });
  return { ...result, rows: rankedRows.sort((a, b) => a.order - b.order).map(({ row }) => row) };
}

/**
 * With a lower limit, the complete and settled days for which the query returned no row. They must be evaluated too.
 */
function findMissingDays(
  context: EvaluationContext,
  { admittedInterval }: SqlQueryPlan,
  valuesById: ReadonlyMap<string, MetricValue>,
): (readonly DimensionValue[])[] | QueryFailure {
  const [{ time }, { limits, groups }] = [context.planned, context.thresholds];
  const seen = Array.from(valuesById.values(), ({ key }) => key);
  const isByDay = seen[0]?.some(({ field }) => field.timeGrain);
  const hasLowerLimit = [limits, ...groups].some(({ expect }) =>
    getBounds(expect).some(({ side }) => side === 'lower'),
  );
  if (!time || !isByDay || !hasLowerLimit) return [];
  // A day that the query's own conditions exclude is not missing.
  const firstDay = Math.min(...seen.map((key) => getTimeBucket(key, time.current)?.from ?? Infinity));
  const { from, to } = time.current;
  const interval = admittedInterval ?? {
    from: time.window.name === RETENTION_WINDOW ? Math.min(firstDay, to) : from,
    to,
  };
  const all = expandToEveryBucket(seen, interval);
  return isQueryFailure(all)
    ? all
    : all.filter((key) => !valuesById.has(getGroupId(key)) && isSettledBucket(context, getTimeBucket(key, interval)));
}

const createDuplicateKeyFailure = (key: readonly DimensionValue[], rows: number): QueryFailure =>
  createStatementFailure(
    key.length === 0
      ? `The query returned ${formatCount(rows, 'row')}, and a check with no \`by\` evaluates one. Aggregate them, or list the columns that distinguish them under \`by\`.`
      : `Duplicate keys: the query returned more than one row for ${formatKey(toGroupKey(key))}. List every column that it groups by under \`by\`.`,
  );

/** The values of custom SQL. An empty result, NULL and a duplicate key never pass. */
export function computeSqlValues(context: EvaluationContext, queryPlan: SqlQueryPlan): MetricValues | QueryFailure {
  const result = context.observations.rows as Rows | QueryFailure;
  if (isQueryFailure(result)) return result;
  const { by, time } = context.planned;
  const { columns, rows } = result;
  const guarded = countGuardedGaps(context, queryPlan);
  if (isQueryFailure(guarded)) return guarded;
  const names = columns.map(({ name }) => name.toLowerCase());
  const countsRows = queryPlan.kind === 'failing_rows';
  const requiredColumns = [countsRows ? ROWS_IN_GROUP : 'value', ...by.map(({ name }) => name.toLowerCase())];
  const invalidColumn = requiredColumns.find((name) => names.filter((other) => other === name).length !== 1);
  if (invalidColumn) {
    const returnedColumns = names.filter((name) => !name.startsWith('lakegate_')).join(', ');
    return createStatementFailure(
      `The query must return one column named ${invalidColumn}. It returned: ${returnedColumns}.`,
    );
  }
  const [valueIndex, ...keyIndexes] = requiredColumns.map((name) => names.indexOf(name)) as [number, ...number[]];
  const keyReaders = by.map((field, index) => createKeyReader(field, keyIndexes[index] as number, result));
  const unpricedIndex = names.findIndex(
    (name, index) => queryPlan.unpricedColumns.includes(name) && columns[index]?.kind === 'number',
  );
  const rankIndex = names.indexOf(RANK_IN_GROUP);
  const groupRows = countsRows ? rows.filter((row) => row[rankIndex] === '1') : rows;
  if (groupRows.length > MAX_GROUPS) return createGroupLimitFailure(groupRows.length);

  const valuesById = new Map<string, MetricValue>();
  for (const row of groupRows) {
    const key = keyReaders.map((read) => read(row));
    const text = row[valueIndex] ?? null;
    if (text !== null && !isDecimal(text)) {
      // The text is not quoted, since it may identify a person.
      const kind = columns[valueIndex]?.kind;
      return createStatementFailure(
        `The column value must be a number, and it holds ${kind === 'number' ? text : `a ${kind} value`}.`,
      );
    }
    if (valuesById.has(getGroupId(key))) return createDuplicateKeyFailure(key, rows.length);
    const value = text === null ? null : Exact(text);
    const unpriced = { current: Math.ceil(Math.abs(Number(row[unpricedIndex] ?? 0))), baseline: 0 };
    const gaps = unpricedIndex < 0 ? guarded : { ...guarded, unpriced_usage: unpriced };
    const bucket = time && getTimeBucket(key, time.current);
    valuesById.set(getGroupId(key), { key, value, gaps, bucket, rowCount: 1, isEmpty: value === null || value.eq(0) });
  }

  const gaps = unpricedIndex < 0 ? guarded : { ambiguous_price: guarded.ambiguous_price };
  const createEmptyValue = (key: readonly DimensionValue[]): MetricValue => {
    const isZero = countsRows || (queryPlan.isCount && key.some(({ field }) => field.timeGrain));
    return { key, value: isZero ? ZERO : null, gaps, rowCount: 0, isEmpty: true };
  };
  const missingDays = findMissingDays(context, queryPlan, valuesById);
  return isQueryFailure(missingDays)
    ? missingDays
    : { values: [...valuesById.values(), ...missingDays.map(createEmptyValue)], createEmptyValue };
}
