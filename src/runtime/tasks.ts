import { createBatches } from '../compile/batches.ts';
import type { EvaluationContext } from '../evaluate/context.ts';
import { runEvaluationPass } from '../evaluate/context.ts';
import { groupItems } from '../model/group-by.ts';
import type { Field } from '../model/plan.ts';
import { getRequestKey } from '../model/plan.ts';
import type { Observations, QueryResult } from '../model/query-result.ts';
import { isQueryFailure, isUnavailable } from '../model/query-result.ts';
import { removeUnavailableTables } from '../plan/metric-tables.ts';
import type { MetricCheck } from '../plan/query-requests.ts';
import { getInitialRequests, getMetricCheck } from '../plan/query-requests.ts';
import type { Connection } from './connection.ts';
import { toQueryFailure } from './connection.ts';
import { executeBatches } from './execute-queries.ts';
import type { BoundMeasurement, ProbeStatement, RequestedQuery } from './execution-plan.ts';
import { buildExecutionPlan, findCheckCatalogs, resolveRequests } from './execution-plan.ts';
import type { ExecutionContext } from './run-context.ts';
import { probeNamespace } from './table-probes.ts';

/** A measurement, and the function that turns its observations into a result. */
export interface Task<Result> extends BoundMeasurement {
  evaluate(context: EvaluationContext): Result;
}

interface TaskState {
  readonly task: Task<unknown>;
  readonly queryResults: Map<string, { result: QueryResult; by: readonly Field[] }>;
  metricCheck: MetricCheck | undefined;
  /** `task.context`, with the optional tables that turned out to be unreadable. */
  context: ExecutionContext;
  /** The queries to execute before the next evaluation pass. */
  pendingQueries: readonly RequestedQuery[];
  rows?: Observations['rows'];
  earlierRows?: Observations['rows'];
  result?: unknown;
}

async function executePendingQueries(
  connection: Connection,
  states: readonly TaskState[],
  aggregates = createBatches(states.flatMap(({ pendingQueries }) => pendingQueries)),
): Promise<void> {
  const getResult = await executeBatches(connection, aggregates);
  for (const state of states) {
    for (const { request, query, by } of state.pendingQueries) {
      state.queryResults.set(getRequestKey(request), { result: getResult(query), by });
    }
    state.pendingQueries = [];
  }
}

/** Repeats the initial queries of each task that could not read an optional table, without that table. */
function retryWithoutUnavailableTables(states: readonly TaskState[], coverage: Observations['coverage']): void {
  const contexts = new Map<ExecutionContext, Map<string, ExecutionContext>>();
  for (const state of states) {
    const { planned, context } = state.task;
    const failures = Array.from(state.queryResults.values(), ({ result }) => result).filter(isQueryFailure);
    const unavailableTables = planned.optionalTables.filter(
      ({ table }) =>
        isUnavailable(coverage.get(table)) ||
        failures.some((failure) => failure.code === 'missing_column' && failure.table === table),
    );
    if (!state.metricCheck || unavailableTables.length === 0) continue;
    state.context = contexts
      .getOrInsertComputed(context, () => new Map())
      .getOrInsert(unavailableTables.map(({ table }) => table).join(), { ...context, unavailableTables });
    state.metricCheck = removeUnavailableTables(state.metricCheck, unavailableTables, context.catalog);
    state.pendingQueries = resolveRequests(state.metricCheck, getInitialRequests(state.metricCheck), state.context);
  }
}

/** Stores the task's result, or the follow-up queries that it needs first. */
function evaluateTask(state: TaskState, coverage: Observations['coverage'], notes: Observations['notes']): void {
  const { task, metricCheck, context, queryResults, rows, earlierRows } = state;
  const observations = {
    coverage,
    notes,
    unavailableTables: context.unavailableTables ?? [],
    catalogs: findCheckCatalogs(metricCheck, context),
    queryResults,
    rows,
    earlierRows,
  };
  const pass = runEvaluationPass(task.planned, observations, task.context, task.evaluate);
  if (pass.status === 'complete') state.result = pass.result;
  else state.pendingQueries = resolveRequests(metricCheck as MetricCheck, pass.requests, context);
}

/**
 * Executes lists of tasks together, and returns a list of results for each. Tasks may have different contexts, and
 * share statements wherever their SQL allows. The execution plan is sent at once. Then evaluation and follow-up
 * queries alternate until no task has a pending query, so a run without findings sends only the plan.
 */
export async function executeTasks<Results extends unknown[]>(
  connection: Connection,
  ...taskLists: { [Index in keyof Results]: readonly Task<Results[Index]>[] }
): Promise<{ [Index in keyof Results]: Results[Index][] }> {
  const tasks = taskLists.flat() as Task<unknown>[];
  const plan = buildExecutionPlan(tasks);
  const states = tasks.map(
    (task, index): TaskState => ({
      task,
      queryResults: new Map(),
      metricCheck: getMetricCheck(task.planned),
      context: task.context,
      pendingQueries: plan.entries[index]?.queries ?? [],
    }),
  );
  const fetchRows = async (sql: string | undefined): Promise<Observations['rows']> =>
    sql ? connection.execute(sql).then((rows) => ({ kind: 'rows', ...rows }), toQueryFailure) : undefined;
  const executeCustomSql = async (state: TaskState, index: number) => {
    const { customSql, earlierSql } = plan.entries[index] ?? {};
    [state.rows, state.earlierRows] = await Promise.all([fetchRows(customSql), fetchRows(earlierSql)]);
  };
  const probeContext = async (probes: readonly [ProbeStatement, ...ProbeStatement[]]) => {
    const results = await Promise.all(probes.map((probe) => probeNamespace(connection, probe)));
    return {
      coverage: new Map(results.flatMap((result) => [...result])),
      states: states.filter(({ task }) => task.context.coverage === probes[0].context.coverage),
    };
  };
  const [, probed] = await Promise.all([
    executePendingQueries(connection, states, plan.aggregates),
    Promise.all(groupItems(plan.probes, ({ context }) => context.coverage).map(probeContext)),
    ...states.map(executeCustomSql),
  ]);

  for (const { states, coverage } of probed) retryWithoutUnavailableTables(states, coverage);
  do {
    await executePendingQueries(connection, states);
    for (const { states, coverage } of probed) {
      for (const state of states) if (!('result' in state)) evaluateTask(state, coverage, connection.notes);
    }
  } while (states.some((state) => !('result' in state)));

  const results = states.map(({ result }) => result);
  return taskLists.map(({ length }) => results.splice(0, length)) as { [Index in keyof Results]: Results[Index][] };
}
