import { isEventTable } from '../catalog/tables.ts';
import type { ValueTest } from '../model/check.ts';
import { DAY, type Interval } from '../model/time.ts';
import { getLookbackStart } from '../model/windows.ts';
import type { EvaluationContext, QueryState } from './context.ts';
import { requestLookup } from './value-lookup.ts';

/** Matches every row. */
const ANY_VALUE: ValueTest = { kind: 'not', tests: [{ kind: 'one_of', values: [] }] };

const hasRows = (state: QueryState) => state.status === 'loaded' && state.groups.some(({ rows }) => rows > 0);

/**
 * Whether the measurement's own source shows what its probes would have: that objects are visible, and that there are
 * rows on the first and last day of the lookback. It can show that only for the source's main table.
 */
export function provesOwnCoverage(context: EvaluationContext): boolean {
  const { planned, metricPlan } = context;
  const { tables, inventories, requiredTables, time } = planned;
  const unproven = [...tables.filter(isEventTable), ...inventories, ...requiredTables];
  if (!metricPlan?.source.dimensions || time?.isStateSearch || unproven.some((table) => table !== tables[0]))
    return false;
  const { source, params, where } = metricPlan;
  const requestRows = (dimension: string, test: ValueTest, interval?: Interval) =>
    requestLookup(context, { source: source.source, dimension, params, interval }, test);
  const [firstDimension = ''] = Object.keys(source.dimensions ?? {});
  if (!time) {
    const filter = where.find(({ field }) => field.dimension.pushdown);
    return (
      hasRows(context.requestQuery({ kind: 'current' })) ||
      hasRows(requestRows(filter?.dimension ?? firstDimension, filter?.tests[0] ?? ANY_VALUE))
    );
  }
  // A source with a derived time, such as uptime, can have rows on a day on which its table has none.
  if (source.time !== tables[0]?.time_column) return false;
  const [start, { from, to }] = [getLookbackStart(time), time.current];
  const edgeDays = [
    { from: start, to: Math.min(start + DAY, to) },
    { from: Math.max(to - DAY, from), to },
  ];
  // Both are requested before either is tested, so that they share a statement.
  return edgeDays.map((day) => requestRows(firstDimension, ANY_VALUE, day)).every(hasRows);
}
