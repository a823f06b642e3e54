import type { Table } from '../../../model/formats/table.ts';
import type { Node } from '../../../sql/ast.ts';
import { getDifferenceOperands, matchCall } from '../nodes.ts';
import type { SqlRule } from './rule.ts';

export const checkTimelineDuration: SqlRule = ({ nodes, catalog, getOrigins, getInputs }) => {
  /** The timeline of which `node` is one slice's start or end. */
  const findTimeline = (node: Node, edge: 'time_column' | 'end_column'): Table | undefined =>
    getOrigins(node)
      .flatMap(({ table: name, column, isAggregated }) => {
        const table = catalog.tables.get(name);
        return table?.kind === 'timeline' && table[edge] === column && !isAggregated ? table : [];
      })
      .at(0);

  // The sum of the slices' durations is a run's duration.
  const summed = new Set<Node>(nodes.filter((node) => matchCall(node, /^(try_)?sum$/)));
  for (const node of summed) for (const input of getInputs(node)) summed.add(input);

  return nodes.flatMap((node) => {
    const operands = summed.has(node) ? [] : getDifferenceOperands(node);
    const [start, end] = (['time_column', 'end_column'] as const).map((edge) =>
      operands.findIndex((operand) => findTimeline(operand, edge)),
    ) as [number, number];
    const timeline = start >= 0 && end >= 0 && start !== end && findTimeline(operands[start] as Node, 'time_column');
    if (!timeline) return [];
    return {
      span: node,
      message: `a row of ${timeline.table} is a slice of at most an hour, so this is not the duration of a longer run`,
      fix: `Sum the slices for each ${timeline.key?.join(', ')}, or read duration_ms from a source such as {{source "job_runs"}}.`,
    };
  });
};
