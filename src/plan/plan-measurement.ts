import type { Comparison, Filter, MeasurementSpec, ParameterValue, RawWindow } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { PlannedMeasurement } from '../model/plan.ts';
import { computeDefinitionDigest } from './definition.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { createDiagnosticCollector } from './diagnostics.ts';
import type { PlanContext } from './lookback.ts';
import type { QuerySpec } from './plan-metric.ts';
import { planMetric } from './plan-metric.ts';
import { planTime } from './time.ts';

/**
 * Adds the window to `querySpec`, and validates it against retention. `defaultWindow` applies if neither `spec` nor its
 * source has one.
 */
export function planMeasurement(
  spec: MeasurementSpec,
  { windowed, planScans: _, ...queryFields }: QuerySpec,
  context: PlanContext,
  reportDiagnostic: ReportDiagnostic,
  defaultWindow?: string,
): PlannedMeasurement {
  const time = windowed ? planTime(spec, queryFields, context, reportDiagnostic, defaultWindow) : undefined;
  for (const key of windowed ? [] : (['window', 'compare'] as const)) {
    if (spec[key] === undefined) continue;
    const name = spec.subject.kind === 'metric' ? spec.subject.metric : 'this query';
    reportDiagnostic(key, 'current_state', `${name} reads the current state, so it takes no ${key}`, {
      hint: `Remove \`${key}\`.`,
    });
  }
  const definition = computeDefinitionDigest(spec, queryFields, time);
  return { ...queryFields, spec, time, definition, requiredTables: [] };
}

/** A metric to measure, without thresholds. */
export interface MeasureRequest {
  readonly metric: string;
  /** The default is 30 days, or the metric's own default. */
  readonly window?: RawWindow;
  readonly by?: readonly string[];
  /** A value or a list of values for each dimension (`null` is missing), or complete filters. */
  readonly where?: Readonly<Record<string, string | null | readonly (string | null)[]>> | readonly Filter[];
  readonly with?: Readonly<Record<string, ParameterValue>>;
  readonly compare?: Comparison;
  /** If true, an unknown value under `where`, `by` or `with` is an evidence issue, as it is in a check. */
  readonly verifyValues?: boolean;
}

function toFilters(where: MeasureRequest['where'] = {}): readonly Filter[] {
  if (Array.isArray(where)) return where;
  return Object.entries(where).map(([dimension, values]) => ({
    dimension,
    tests: [{ kind: 'one_of', values: [values].flat() }],
  }));
}

/** Validates `request` against the catalog and retention, offline. `planned` is unset for an unknown metric. */
export function planMeasureRequest(
  { metric, window, by = [], where, with: params = {}, compare, verifyValues }: MeasureRequest,
  context: PlanContext,
): { planned?: PlannedMeasurement; diagnostics: Diagnostic[] } {
  const subject = { kind: 'metric', metric, with: params } as const;
  const spec = { id: metric, subject, where: toFilters(where), by, window, compare, spans: {} };
  const { diagnostics, reportDiagnostic } = createDiagnosticCollector(spec);
  const querySpec = planMetric(spec, subject, context, reportDiagnostic);
  const planned = querySpec && planMeasurement(spec, querySpec, context, reportDiagnostic, '30d');
  return { planned: planned && !verifyValues ? { ...planned, valueReferences: undefined } : planned, diagnostics };
}
