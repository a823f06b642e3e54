import type { Node } from '../../../sql/ast.ts';
import { matchRowCount } from '../nodes.ts';
import { createDuplicateRowFinder, getGrouping } from '../raw-rows.ts';
import { picksSlices, RESULT_COLUMN } from '../slices.ts';
import type { SqlRule } from './rule.ts';

export const checkTimelineRowCount: SqlRule = (analysis) => {
  const { scopes, usesColumn, getOrigins } = analysis;
  const findSliceTables = createDuplicateRowFinder(
    analysis,
    'timeline',
    (scope, table) => getGrouping(scope) !== undefined || picksSlices(analysis, scope, table),
  );

  return scopes.flatMap((scope) => {
    const timeline = [...new Set(scope.members.flatMap(findSliceTables))].find(
      (table) => !picksSlices(analysis, scope, table),
    );
    if (!timeline) return [];
    const { table, key = [] } = timeline;
    // Grouped by run, a count of slices is intentional. Grouped by result, each row is a run's last slice.
    const isPerRun = (grouping: readonly Node[] = []) =>
      grouping
        .flatMap(getOrigins)
        .some(({ column, isAggregated }) => !isAggregated && (column === key.at(-1) || RESULT_COLUMN.test(column)));
    return (isPerRun(getGrouping(scope)) ? [] : scope.nodes)
      .flatMap((node) => matchRowCount(node) ?? [])
      .filter(
        (count) => !count.distinct && !usesColumn(count, table, RESULT_COLUMN) && !isPerRun(count.over?.partitionBy),
      )
      .map((count) => ({
        span: count,
        message: `a row of ${table} is a slice of at most an hour, so this counts a long run many times`,
        fix: `Count DISTINCT ${key.join(', ')}, or read a source with one row a run, such as {{source "job_runs"}}.`,
      }));
  });
};
