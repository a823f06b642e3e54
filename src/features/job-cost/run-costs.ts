import type { AggregateQuery, Column } from '../../model/aggregate-query.ts';
import { Exact, formatDecimal } from '../../model/decimal.ts';
import { EngineError } from '../../model/engine.ts';
import type { AggregateRow, QueryResult } from '../../model/query-result.ts';
import { formatIsoTime } from '../../model/time.ts';
import { executeQueries } from '../../runtime/execute-queries.ts';
import type { Session } from '../../runtime/session.ts';
import type { Billing, RunCost, SkuCost } from './types.ts';

const createColumns = (...names: string[]): Column[] => names.map((sql) => ({ sql, type: 'string' }));

const normalizeDecimal = (text: string | null | undefined) =>
  typeof text === 'string' ? formatDecimal(Exact(text)) : null;

function parseRunCost({ keys: [, , runId, endedAt, result = null, billing], measures }: AggregateRow): RunCost {
  const hasUsage = Number(measures.usage_rows) > 0;
  return {
    run_id: runId ?? '',
    ended_at: formatIsoTime(Number(endedAt)),
    result,
    billing: billing as Billing,
    dbus: hasUsage ? normalizeDecimal(measures.dbus ?? '0') : null,
    cost: hasUsage ? normalizeDecimal(measures.spend) : null,
    unpriced_rows: Number(measures.unpriced),
  };
}

const parseSkuCost = ({ keys: [, , sku = null, unit = null], measures }: AggregateRow): SkuCost => ({
  sku,
  unit,
  quantity: normalizeDecimal(measures.quantity) ?? '0',
  cost: normalizeDecimal(measures.spend),
  unpriced_rows: Number(measures.unpriced),
});

function groupByJob(result: QueryResult): Map<string, AggregateRow[]> {
  if (result.kind === 'groups') return Map.groupBy(result.groups, ({ keys }) => keys.slice(0, 2).join('/'));
  if (result.code !== 'too_many_groups') throw new EngineError(result.code, result.message);
  throw new EngineError('too_much_data', 'there are too many runs to list. Use a shorter --window.');
}

/** Fetches the runs that `query` on `job_run_costs` aggregates, and their usage by SKU. Returns a lookup by `WORKSPACE/JOB`. */
export async function fetchRunDetails({ connection, context }: Session, query: AggregateQuery) {
  const runQuery: AggregateQuery = {
    ...query,
    rows: undefined,
    keys: createColumns(
      'workspace_id',
      'job_id',
      'run_id',
      'CAST(unix_millis(ended_at) AS STRING)',
      'result_state',
      'billing',
    ),
    labels: [],
    measures: ['spend', 'dbus', 'usage_rows', 'unpriced'],
  };
  const skuQuery: AggregateQuery = {
    ...query,
    source: 'job_run_usage',
    rows: { sql: 'usage_rows > 0', type: 'boolean' },
    keys: createColumns('workspace_id', 'job_id', 'sku_name', 'usage_unit'),
    labels: [],
    measures: ['spend', 'quantity', 'unpriced'],
  };
  const getResult = await executeQueries(connection, [
    { query: runQuery, context },
    { query: skuQuery, context },
  ]);
  const [runsByJob, skusByJob] = [groupByJob(getResult(runQuery)), groupByJob(getResult(skuQuery))];
  return (job: string) => ({
    skus: (skusByJob.get(job) ?? [])
      .map(parseSkuCost)
      .sort((a, b) => Exact(b.cost ?? 0).cmp(a.cost ?? 0) || (`${a.sku}` < `${b.sku}` ? -1 : 1)),
    runs: (runsByJob.get(job) ?? [])
      .map(parseRunCost)
      .sort((a, b) => Date.parse(a.ended_at) - Date.parse(b.ended_at) || (a.run_id < b.run_id ? -1 : 1)),
  });
}
