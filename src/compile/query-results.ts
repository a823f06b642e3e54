import { type AggregateQuery, MAX_GROUPS } from '../model/aggregate-query.ts';
import { Exact, isDecimal } from '../model/decimal.ts';
import { EngineError, type Rows } from '../model/engine.ts';
import { type AggregateRow, createGroupLimitFailure, type QueryResult } from '../model/query-result.ts';

/** The columns of each query's keys, labels and measures in a roll-up's result. */
export interface ResultLayout {
  readonly keyCount: number;
  readonly labelCount: number;
  readonly queries: readonly {
    readonly query: AggregateQuery;
    readonly measures: readonly { readonly name: string; readonly column: number; readonly percentile?: number }[];
  }[];
}

/** The query index, its group count, and the group's row count. */
const LEADING_COLUMNS = 3;

function parseMeasureValue(
  name: string,
  [value = null, upperValue, valueCount]: readonly (string | null)[],
  percentile: number | undefined,
): string | null {
  if (value === null) return null;
  if (!isDecimal(value))
    throw new EngineError('statement', `The measure ${name} gave ${value}, which is not a number.`);
  if (percentile === undefined) return value;
  const fraction = Exact(percentile)
    .times(Number(valueCount) - 1)
    .mod(1);
  return Exact(upperValue ?? value)
    .minus(value)
    .times(fraction)
    .plus(value)
    .toFixed();
}

/** Splits a roll-up's rows into one result per query. */
export function parseQueryResults(
  { rows }: Rows,
  { keyCount: keys, labelCount: labels, queries }: ResultLayout,
): QueryResult[] {
  const groups = queries.map((): AggregateRow[] => []);
  const overflows = new Map<number, number>();
  const [firstLabel, firstMeasure] = [LEADING_COLUMNS + keys, LEADING_COLUMNS + keys + labels];
  for (const row of rows) {
    const [index, groupCount, rowCount] = [Number(row[0]), Number(row[1]), Number(row[2])];
    const { query, measures } = queries[index] as ResultLayout['queries'][number];
    if (groupCount > MAX_GROUPS) overflows.set(index, groupCount);
    // An aggregate with no grouping gives one row even for no input.
    if (rowCount === 0) continue;
    groups[index]?.push({
      keys: row.slice(LEADING_COLUMNS, LEADING_COLUMNS + query.keys.length),
      labels: row.slice(firstLabel, firstLabel + query.labels.length),
      rows: rowCount,
      measures: Object.fromEntries(
        measures.map(({ name, column, percentile }) => [
          name,
          parseMeasureValue(name, row.slice(firstMeasure + column, firstMeasure + column + 3), percentile),
        ]),
      ),
    });
  }
  return groups.map((queryGroups, index) => {
    const count = overflows.get(index);
    return count ? createGroupLimitFailure(count) : { kind: 'groups', groups: queryGroups };
  });
}
