import type { Measurement } from '../evaluate/measurement.ts';
import { createMeasurement } from '../evaluate/measurement.ts';
import { EngineError } from '../model/engine.ts';
import type { PlannedMeasurement } from '../model/plan.ts';
import type { MeasureRequest } from '../plan/plan-measurement.ts';
import { planMeasureRequest } from '../plan/plan-measurement.ts';
import { reportDiagnostics } from './planning.ts';
import type { Session } from './session.ts';
import type { Task } from './tasks.ts';
import { executeTasks } from './tasks.ts';

export type { MeasureRequest };

/** Validates `requests` against the catalog and retention. Errors are thrown as a `LakegateError`. */
export function createMeasurementTasks(
  { context, options }: Pick<Session, 'context' | 'options'>,
  requests: readonly MeasureRequest[],
): Task<Measurement>[] {
  const plans = requests.map((request) => planMeasureRequest(request, context));
  reportDiagnostics(
    plans.flatMap(({ diagnostics }) => diagnostics),
    options,
  );
  return plans.map(({ planned }) => ({ planned: planned as PlannedMeasurement, context, evaluate: createMeasurement }));
}

/** Measures each of `requests`, in shared statements and with the evidence rules that a check gets. */
export async function measureMetrics<const Requests extends readonly MeasureRequest[]>(
  session: Pick<Session, 'connection' | 'context' | 'options'>,
  requests: Requests,
): Promise<{ -readonly [Index in keyof Requests]: Measurement }> {
  const [measurements] = await executeTasks(session.connection, createMeasurementTasks(session, requests));
  return measurements as { -readonly [Index in keyof Requests]: Measurement };
}

/** False if a statement failed, or a table or its objects cannot be read. */
export const isReadable = ({ failure, issue, planned }: Measurement): boolean =>
  !failure && issue?.reason !== 'schema_unavailable' && (issue?.reason !== 'not_visible' || planned.by.length > 0);

/** For a command that has no output without its values: throws an `EngineError` unless each measurement is readable. */
export function assertReadable(measurements: readonly Measurement[]): void {
  const { issue, failure } = measurements.find((measurement) => !isReadable(measurement)) ?? {};
  if (issue) throw new EngineError(issue.reason === 'not_visible' ? 'missing_column' : 'missing_table', issue.message);
  if (failure) throw new EngineError('statement', failure.message);
}
