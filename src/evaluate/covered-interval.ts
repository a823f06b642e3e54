import { isEventTable } from '../catalog/tables.ts';
import { formatIsoTime } from '../model/time.ts';
import type { ResultWindow } from '../results/document.ts';
import { type EvaluationContext, getReadableCoverage } from './context.ts';
import { findHoleInWindow } from './rules/data-not-arrived.ts';

/**
 * Adds to `window` the part of it that every table was shown to cover: from the table's first row to its last, or on
 * to the last billed hour if billing shows no activity that would have written to it.
 */
export function addCoveredInterval(context: EvaluationContext, window: ResultWindow): ResultWindow {
  const [start, end] = [Date.parse(window.from), Date.parse(window.recorded_through ?? window.to)];
  const spans = context.planned.tables
    .filter((table) => isEventTable(table) && table.time_column)
    .map((table) => {
      const { earliest, latest, activity } = getReadableCoverage(context, table) ?? {};
      const idleThrough = activity?.first === null ? activity.lastUsage : null;
      const holeStart = findHoleInWindow(context, table)?.from ?? Infinity;
      return { from: earliest ?? Infinity, to: Math.min(idleThrough ?? latest ?? -Infinity, holeStart) };
    });
  const from = Math.max(start, ...spans.map((span) => span.from));
  const to = Math.min(end, ...spans.map((span) => span.to));
  if (from === start && to === end) return window;
  return { ...window, covered: from < to ? { from: formatIsoTime(from), to: formatIsoTime(to) } : null };
}
