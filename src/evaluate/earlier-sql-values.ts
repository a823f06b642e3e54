import { isQueryFailure, type QueryFailure } from '../model/query-result.ts';
import type { EvaluationContext } from './context.ts';
import { getGroupId } from './group-key.ts';
import type { MetricValue, MetricValues } from './metric-value.ts';
import { computeSqlValues } from './sql-values.ts';

/** Adds to the `values` of custom SQL those of its earlier window, if the query also ran on one. */
export function addEarlierSqlValues(
  context: EvaluationContext,
  values: MetricValues | QueryFailure,
): MetricValues | QueryFailure {
  const { planned, observations } = context;
  const [earlierPlan, window] = [planned.earlierSql, planned.time?.earlier];
  if (isQueryFailure(values) || !earlierPlan || !window) return values;
  const earlier = computeSqlValues(
    { ...context, planned: earlierPlan, observations: { ...observations, rows: observations.earlierRows } },
    earlierPlan.queryPlan,
  );
  if (isQueryFailure(earlier)) return earlier;

  const earlierById = new Map(earlier.values.map((metricValue) => [getGroupId(metricValue.key), metricValue]));
  function attachEarlier(metricValue: MetricValue): MetricValue {
    const match = earlierById.get(getGroupId(metricValue.key));
    if (!match || !window) return metricValue;
    return { ...metricValue, earlier: { window, value: match.value, rowCount: match.rowCount, gaps: match.gaps } };
  }
  const createEmptyValue = (key: MetricValue['key']) => attachEarlier(values.createEmptyValue(key));
  const currentIds = new Set(values.values.map(({ key }) => getGroupId(key)));
  // A group without rows has no value, so it cannot be evaluated in a period that has just opened.
  const earlierOnly = window.kind === 'settled' ? earlier.values : [];
  return {
    values: values.values.map(attachEarlier),
    earlierValues: earlierOnly
      .filter(({ key }) => !currentIds.has(getGroupId(key)))
      .map(({ key }) => createEmptyValue(key)),
    createEmptyValue,
  };
}
