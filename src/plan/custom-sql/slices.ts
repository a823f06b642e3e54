import type { Table } from '../../model/formats/table.ts';
import type { Analysis } from './analysis.ts';
import { getConjuncts, matchNullTest } from './conditions.ts';
import { ranksByTime } from './raw-rows.ts';
import type { Scope } from './scopes.ts';

/** Only a run's last slice has these. */
export const RESULT_COLUMN = /^(result_state|termination_code)$/;

/** These differ between the slices of one run. */
export const SLICE_COLUMN = /^(result_state|termination_code|period_(start|end)_time)$/;

/** True if a SELECT keeps at most one slice of each run: the last, or none, as in an anti-join. */
export function picksSlices(analysis: Analysis, scope: Scope, table: Table): boolean {
  const { usesColumn } = analysis;
  const keyColumn = new RegExp(`^(${table.key?.map(RegExp.escape).join('|')})$`);
  const keepsUnmatchedRows = getConjuncts(scope.select.where).some(
    (node) => matchNullTest(node)?.negated === false && usesColumn(node, table.table, keyColumn),
  );
  return (
    keepsUnmatchedRows ||
    ranksByTime(analysis, scope, table) ||
    scope.filters.some((node) => node.kind === 'column' && usesColumn(node, table.table, RESULT_COLUMN))
  );
}
