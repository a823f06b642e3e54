import type { Instant, Interval } from '../../../model/time.ts';
import type { Column, Expression, Node } from '../../../sql/ast.ts';
import { userSqlLimits } from '../../../sql/limits.ts';
import { splice } from '../../../sql/splice.ts';
import { walk } from '../../../sql/walk.ts';
import { readClock, renderClockLiteral } from '../clock.ts';
import { getOutputName, getSelects, isAggregate, matchCall } from '../nodes.ts';
import type { Member } from '../scopes.ts';
import {
  ALL_TIME,
  type ExecuteLocalSql,
  evaluateOverCalendar,
  INSTANT_COLUMN,
  intersectIntervals,
  mergeIntervals,
} from './calendar.ts';
import { type EventTimes, isCyclic } from './event-times.ts';
import type { TimeFilter } from './scan-filters.ts';
import type { Scan } from './scans.ts';

/**
 * Creates a function that rewrites an expression over the calendar: aliases are inlined, the clock is `clock`, and each
 * time column of `scan` is the calendar's instant. It returns undefined if the value depends on anything else.
 */
function createCalendarRenderer(times: EventTimes, scan: Scan, clock: Instant) {
  const { sql, splices, memoize, getColumnScans, getDefinitions, getTimeReads } = times;

  function renderColumn(column: Column): string | undefined {
    if (getColumnScans(column).includes(scan))
      return `CAST(${INSTANT_COLUMN} AS ${scan.getTimeType(getOutputName(column) as string)})`;
    const pinnedClock = splices.find((part) => part.start === column.start && part.end === column.end);
    if (pinnedClock?.kind === 'text') return pinnedClock.text;
    // Each side of a union has its own definition.
    const definitions = getDefinitions(column);
    const own = definitions.filter((definition) => getTimeReads(definition).some((read) => read.scan === scan));
    const texts = new Set((own.length > 0 ? own : definitions).map(render));
    return texts.size === 1 ? [...texts][0] : undefined;
  }

  function renderScalarQuery(node: Node): string | undefined {
    const [select, other] = node.kind === 'subquery' ? getSelects(node.query) : [];
    const item = other ? undefined : select?.items[0];
    return item && getTimeReads(item).length === 0 ? render(item.kind === 'alias' ? item.operand : item) : undefined;
  }

  /** The calendar has one row at a time, and one instant for all of its time columns. */
  const isOpaque = (node: Node) =>
    isAggregate(node) || isCyclic(node) || times.relatesTimes(node) || node.kind === 'query' || node.kind === 'window';

  const render: (root: Node) => string | undefined = memoize(undefined, (root: Node) => {
    const replacements: { start: number; end: number; text: string }[] = [];
    let isKnown = true;
    walk(root, (node, parent) => {
      const reading = readClock(node, clock, parent);
      const extreme = matchCall(node, /^(min|max)$/)?.args[0];
      let text: string | undefined;
      if (reading) text = renderClockLiteral(reading);
      else if (node.kind === 'column') text = renderColumn(node);
      else if (node.kind === 'subquery') text = renderScalarQuery(node);
      else if (extreme) text = render(extreme);
      else if (!isOpaque(node)) return true;
      if (text === undefined) isKnown = false;
      else replacements.push({ start: node.start - root.start, end: node.end - root.start, text: `(${text})` });
      return false;
    });
    const text = isKnown ? splice(sql.slice(root.start, root.end), replacements).text : undefined;
    return text && text.length <= userSqlLimits.bytes ? text : undefined;
  });
  return render;
}

/** Creates the functions that compute which event times of `scan` a condition admits, with the clock at `clock`. */
export function createTimeEvaluator(times: EventTimes, scan: Scan, clock: Instant, execute: ExecuteLocalSql) {
  const render = createCalendarRenderer(times, scan, clock);
  const evaluateText = (text: string | undefined, outcome: boolean) =>
    text ? evaluateOverCalendar(text, outcome, clock, execute) : ALL_TIME;

  async function combineOperands(isConjunction: boolean, operands: ReturnType<typeof evaluateText>[]) {
    const results = await Promise.all(operands);
    return isConjunction ? results.reduce(intersectIntervals, ALL_TIME) : mergeIntervals(results.flat());
  }

  /** The times at which `node` can equal `outcome`. With `member`, only tests of that relation's own rows count. */
  async function evaluateCondition(node: Node, outcome: boolean, member?: Member): Promise<readonly Interval[]> {
    if (node.kind === 'unary' && node.operator === 'NOT') return evaluateCondition(node.operand, !outcome, member);
    if (node.kind === 'binary' && /^(AND|OR)$/.test(node.operator)) {
      const operands = [node.left, node.right].map((operand) => evaluateCondition(operand, outcome, member));
      return combineOperands((node.operator === 'AND') === outcome, operands);
    }
    const renderOperand = (operand: Node) => {
      const reads = times.getTimeReads(operand);
      const isOwn = reads.every(({ lineage, isAggregated }) => !member || (!isAggregated && lineage.includes(member)));
      return isOwn ? render(operand) : undefined;
    };
    if (node.kind !== 'between') return evaluateText(renderOperand(node), outcome);
    const isInside = outcome !== node.negated;
    const evaluateBound = (operator: string, bound: Expression) => {
      if (times.getTimeReads(node.operand).length > 0 && times.getTimeReads(bound).length > 0) return ALL_TIME;
      const reading = readClock(bound, clock, node);
      const [left, right] = [renderOperand(node.operand), reading ? renderClockLiteral(reading) : renderOperand(bound)];
      return evaluateText(left && right && `(${left}) ${operator} (${right})`, isInside);
    };
    return combineOperands(isInside, [evaluateBound('>=', node.low), evaluateBound('<=', node.high)]);
  }

  const evaluateFilter = ({ member, alternatives }: TimeFilter) =>
    combineOperands(
      false,
      alternatives.map((alternative) => evaluateCondition(alternative, true, member)),
    );

  return {
    evaluateCondition,
    /** The times that pass every filter of at least one path. */
    evaluatePaths: (paths: readonly (readonly TimeFilter[])[]) =>
      combineOperands(
        false,
        paths.map((filters) => combineOperands(true, filters.map(evaluateFilter))),
      ),
  };
}
