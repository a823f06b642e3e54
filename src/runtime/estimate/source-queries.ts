import type { Unknown } from '../../cost/estimate/types.ts';
import type { Measurement } from '../../evaluate/measurement.ts';
import type { AggregateQuery, Column, Predicate } from '../../model/aggregate-query.ts';
import type { AggregateRow } from '../../model/query-result.ts';
import { DAY, type Interval } from '../../model/time.ts';
import { executeQueries } from '../execute-queries.ts';
import { isReadable } from '../measure-metrics.ts';
import type { Session } from '../session.ts';

export type EstimateSession = Pick<Session, 'connection' | 'context' | 'options'>;

interface SourceQuery extends Partial<Pick<AggregateQuery, 'filter' | 'measures' | 'interval'>> {
  readonly source: string;
  /** SQL expressions of type STRING. */
  readonly keys: readonly string[];
  /** A SQL condition. */
  readonly rows?: string;
}

const createColumn = (sql: string): Column => ({ sql, type: 'string' });

export const createInFilter = (sql: string, values: Iterable<string>): Predicate => ({
  kind: 'in',
  column: createColumn(sql),
  values: [...new Set(values)],
});

const createUnreadable = (reason: string): Unknown => ({ kind: 'unknown', reason, isUnreadable: true });

/** Why `measurement` has no values, if a table cannot be read. */
export const findUnreadable = (measurement: Measurement): Unknown | undefined =>
  isReadable(measurement) ? undefined : createUnreadable((measurement.issue ?? measurement.failure)?.message ?? '');

export const getRecentInterval = (to: number, days: number): Interval => ({ from: to - days * DAY, to });

/** How far back to look for a job that has not run in 30 days, and for its runs in another configuration. */
export const getLookbackDays = ({ context }: EstimateSession): number =>
  (context.target.retentionDays ?? Infinity) > 100 ? 90 : 30;

/** Groups a source by columns that are not dimensions of any metric. */
export async function querySource(
  { connection, context }: EstimateSession,
  { keys, rows, filter = [], measures = [], ...scope }: SourceQuery,
): Promise<readonly AggregateRow[] | Unknown> {
  const query: AggregateQuery = {
    ...scope,
    params: {},
    named: false,
    rows: rows === undefined ? undefined : { sql: rows, type: 'boolean' },
    filter,
    keys: keys.map(createColumn),
    labels: [],
    measures,
  };
  const result = (await executeQueries(connection, [{ query, context }]))(query);
  return result.kind === 'groups' ? result.groups : createUnreadable(result.message);
}
