import { createCheckResult } from '../../evaluate/check-result.ts';
import type { EvaluationContext } from '../../evaluate/context.ts';
import type { MeasureRequest } from '../../plan/plan-measurement.ts';
import type { Results } from '../../results/document.ts';
import { createMeasurementTasks } from '../../runtime/measure-metrics.ts';
import type { SessionOptions } from '../../runtime/options.ts';
import { createResults } from '../../runtime/results-document.ts';
import { runInSession } from '../../runtime/session.ts';
import { executeTasks } from '../../runtime/tasks.ts';
import { parseTopOption } from '../../runtime/top-option.ts';
import { rankGroups } from './rank-groups.ts';

export { renderMeasureReport } from './report.ts';

export interface MeasureOptions extends SessionOptions, Omit<MeasureRequest, 'verifyValues'> {
  /** Keeps only this many groups: the largest values or, with `compare`, the largest changes. */
  readonly top?: number | string;
}

/** Measures one metric, with the evidence that a check would get. The result has the format of `run`'s. */
export const measure = (options: MeasureOptions): Promise<Results> =>
  runInSession(options, 'show', async (session) => {
    const top = parseTopOption(options.top);
    const tasks = createMeasurementTasks(session, [{ ...options, verifyValues: true }]).map((task) => ({
      ...task,
      evaluate: (context: EvaluationContext) => createCheckResult(context, task.evaluate(context)),
    }));
    const [checks] = await executeTasks(session.connection, tasks);
    // The exit code covers every group, including those that `top` omits.
    const results = createResults(session, checks);
    return { ...results, checks: results.checks.map((check) => rankGroups(check, top)) };
  });
