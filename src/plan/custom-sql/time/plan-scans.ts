import { getFullTableName, isEventTable } from '../../../catalog/tables.ts';
import type { DiagnosticCode } from '../../../diagnostics/codes.ts';
import type { PlannedMeasurement, PlannedWindow, Splice, SqlQueryPlan } from '../../../model/plan.ts';
import { DAY, formatIsoDate, getStartOfDay, HOUR, type Instant, type Interval } from '../../../model/time.ts';
import { RETENTION_WINDOW, resolvePeriods, type Window } from '../../../model/windows.ts';
import type { Node } from '../../../sql/ast.ts';
import { getRetainedDays, type PlanContext } from '../../lookback.ts';
import type { Analysis } from '../analysis.ts';
import type { Finding } from '../rules/rule.ts';
import { createTimeEvaluator } from './admitted-times.ts';
import type { ExecuteLocalSql } from './calendar.ts';
import { traceEventTimes } from './event-times.ts';
import { findScanFilters } from './scan-filters.ts';
import type { Scan, TimeLogic } from './scans.ts';
import { findTimeLogic } from './time-logic.ts';

export interface ScanPlanOptions {
  readonly analysis: Analysis;
  readonly context: PlanContext;
  readonly isOuterLimitRemoved: boolean;
  readonly execute: ExecuteLocalSql;
  reportFinding(code: DiagnosticCode, finding: Finding, label?: string): void;
}

/** The earliest and latest event time that a scan's conditions admit, with the clock at `clock`. */
interface Bounds extends Interval {
  readonly clock: Instant;
}

type Refusal = readonly [code: DiagnosticCode, finding: Finding, label?: string];

const MAX_REFUSALS = 5;
const RETENTION_FIX = 'window: retention, which reads all that the tables keep';

/**
 * The clocks at which a window is shortest and a look-back is longest, so that a check that is valid now is valid on
 * every day and at every hour. A rolling window starts at midnight at the first.
 */
function getExtremeClocks(window: Window, asOf: Instant): Instant[] {
  if (window.kind === 'fixed') return [];
  const newYear = Date.UTC(new Date(asOf).getUTCFullYear() + 1, 0);
  const timeOfDay = window.kind === 'rolling' ? window.length % DAY : 12 * HOUR;
  return [newYear + timeOfDay, newYear - HOUR, newYear + 31 * DAY - HOUR];
}

const getEndOfDay = (instant: Instant) => Math.ceil(instant / DAY) * DAY;

function describeUnboundedScan({ node, construct, scan }: TimeLogic, { name }: Window): Refusal {
  const bound = `${scan.member.source ? 'the source' : scan.table.table} a lower bound, such as ${scan.timeColumn} >= current_date - 7`;
  if (construct) {
    const message = `${construct} depends on rows outside the window of ${name}`;
    const fix = `Use ${RETENTION_FIX}. If only recent rows should count, give each scan of ${bound}, in its own WHERE.`;
    return ['rows_outside_window', { span: node, message, fix }];
  }
  const message = `no earliest time can be derived from this condition, so the query may read rows before its window of ${name}`;
  const fix = `Give ${bound}, made of literals, variables and the clock. Or use ${RETENTION_FIX}.`;
  return ['lookback_past_window', { span: node, message, fix }];
}

/** Compares the bounds with the window, to the day. */
function validateAgainstWindow(span: Node, bounds: readonly Bounds[], window: Window): Refusal | undefined {
  const getPeriod = (clock: Instant) => resolvePeriods(window, undefined, clock, 0).current;
  if (bounds.some(({ from, clock }) => from < getStartOfDay(getPeriod(clock).from))) {
    const days = Math.max(...bounds.map(({ from, clock }) => (getStartOfDay(clock) - getStartOfDay(from)) / DAY), 1);
    const message = `the query looks back further than its window of ${window.name}`;
    const fix = `Use window: ${days}d or longer, or shorten the condition.`;
    return ['lookback_past_window', { span, message, fix }, `needs ${days} days`];
  }
  if (bounds.every(({ to, clock }) => Math.min(to, clock) <= getEndOfDay(getPeriod(clock).to))) return undefined;
  const message = `the query reads rows after the end of its window of ${window.name}`;
  const fix = 'Give the condition an upper bound inside the window, or use a window that ends now, such as 30d.';
  return ['rows_outside_window', { span, message, fix }];
}

function validateAgainstRetention(span: Node, bounds: readonly Bounds[], { table }: Scan, context: PlanContext) {
  const retainedDays = getRetainedDays([table], context);
  const days = Math.ceil(Math.max(...bounds.map(({ from, clock }) => (clock - from) / DAY)));
  if (days <= retainedDays) return undefined;
  const message = `this condition exceeds the retention of ${getFullTableName(table, context.target)}`;
  const fix = `Start it on ${formatIsoDate(getEndOfDay(context.asOf - retainedDays * DAY + 1))} or later.`;
  const label = `needs ${days} days; the table keeps ${Math.floor(retainedDays)}`;
  return ['past_retention', { span, message, fix }, label] satisfies Refusal;
}

/**
 * Decides which rows each scan reads. A scan without time logic is filtered to the window. Any other runs as written,
 * and the times that it admits are validated against the window and against retention.
 */
export async function planScans(planned: PlannedMeasurement, options: ScanPlanOptions): Promise<PlannedMeasurement> {
  const { analysis, context, execute } = options;
  const { window, current } = planned.time as PlannedWindow;
  const readsAll = window.name === RETENTION_WINDOW;
  const times = traceEventTimes(analysis, context.asOf);
  const logicByScan = Map.groupBy(findTimeLogic(times, options.isOuterLimitRemoved), ({ scan }) => scan);
  if (logicByScan.size === 0 && !readsAll) return planned;
  const pathsByScan = findScanFilters(times);

  /** Under `window: retention`, the earliest time at which a condition changes its outcome. */
  async function findEarliestThreshold(scan: Scan, conditions: readonly TimeLogic[]) {
    const { evaluateCondition } = createTimeEvaluator(times, scan, context.asOf, execute);
    const thresholds = await Promise.all(
      conditions.map(async ({ node }) => {
        const [admitted, other] = await evaluateCondition(node, true);
        const from = admitted && !other ? (Number.isFinite(admitted.from) ? admitted.from : admitted.to) : Infinity;
        return { node, from: Math.min(from, context.asOf) };
      }),
    );
    return thresholds.sort((a, b) => a.from - b.from)[0];
  }

  async function planScan(
    scan: Scan,
    logic: readonly TimeLogic[],
  ): Promise<{ interval?: Interval; refusal?: Refusal }> {
    const paths = pathsByScan.get(scan) ?? [[]];
    const conditions = logic.filter(({ construct }) => !construct);
    const computeBounds = async (clock: Instant): Promise<Bounds[]> => {
      const admitted = await createTimeEvaluator(times, scan, clock, execute).evaluatePaths(paths);
      const [first, last] = [admitted[0], admitted.at(-1)];
      return first && last && first.from <= clock ? [{ from: first.from, to: last.to, clock }] : [];
    };
    const [actual] = await computeBounds(context.asOf);
    const span = (conditions[0] ?? (logic[0] as TimeLogic)).node;
    // A fixed date is valid only for a time, so it is validated only at the as-of time.
    const clocks = conditions.every(({ node }) => times.readsClock(node)) ? getExtremeClocks(window, context.asOf) : [];
    if (actual?.from === -Infinity) {
      if (!readsAll) return { refusal: describeUnboundedScan(logic[0] as TimeLogic, window) };
      const threshold = await findEarliestThreshold(scan, conditions);
      const interval = threshold && { ...actual, from: threshold.from };
      return { interval, refusal: interval && validateAgainstRetention(threshold.node, [interval], scan, context) };
    }
    const bounds = [actual ?? [], ...(await Promise.all(clocks.map(computeBounds)))].flat();
    if (bounds.length === 0) {
      const message =
        'the time conditions of this scan admit no row before the as-of time, so nothing would be evaluated';
      return {
        refusal: ['rows_outside_window', { span, message, fix: 'Correct their bounds, or pass a later --as-of.' }],
      };
    }
    if (bounds.some(({ from }) => from === -Infinity))
      return { refusal: readsAll ? undefined : describeUnboundedScan(logic[0] as TimeLogic, window) };
    const windowRefusal = readsAll ? undefined : validateAgainstWindow(span, bounds, window);
    const retentionRefusal = validateAgainstRetention(span, bounds, scan, context);
    return { interval: actual, refusal: windowRefusal ?? retentionRefusal };
  }

  const scanPlans = await Promise.all(Array.from(logicByScan, ([scan, logic]) => planScan(scan, logic)));
  const refusals = new Map(scanPlans.flatMap(({ refusal }) => (refusal ? [[refusal[1].span, refusal]] : [])));
  for (const refusal of refusals.values().take(MAX_REFUSALS)) options.reportFinding(...refusal);

  const queryPlan = planned.queryPlan as SqlQueryPlan;
  const unfilteredStarts = new Set(logicByScan.keys().map(({ member }) => member.node.start));
  const splices = queryPlan.splices.map(
    (part): Splice =>
      part.kind === 'text'
        ? part
        : { ...part, scan: readsAll || unfilteredStarts.has(part.start) ? 'history' : current },
  );
  const intervals = scanPlans.flatMap(({ interval }) => interval ?? []);
  const from = Math.min(...intervals.map((interval) => interval.from), context.asOf);
  const to = Math.min(Math.max(...intervals.map((interval) => interval.to)), context.asOf);
  const retainedDays = readsAll
    ? planned.tables.filter(isEventTable).map((table) => getRetainedDays([table], context))
    : [];
  const retainedFrom = context.asOf - Math.floor(Math.max(0, ...retainedDays)) * DAY;
  const isFullyBounded = !readsAll && intervals.length === times.scans.size;
  return {
    ...planned,
    queryPlan: { ...queryPlan, splices, admittedInterval: isFullyBounded ? { from, to } : undefined },
    time: {
      ...(planned.time as PlannedWindow),
      // The evidence and the price guard cover every row that is read, such as the whole of a first day.
      current: { from: Math.min(current.from, from, retainedFrom), to: Math.max(current.to, to) },
      requiredHistoryStart: readsAll ? from : undefined,
    },
  };
}
