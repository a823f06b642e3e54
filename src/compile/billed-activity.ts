import type { Rows } from '../model/engine.ts';
import type { Table } from '../model/formats/table.ts';
import type { BilledActivity } from '../model/query-result.ts';
import type { Interval } from '../model/time.ts';
import type { CompileContext } from './source-sql.ts';
import { renderTableHistory, renderWindowedTable } from './tables.ts';

/**
 * Finds the usage in `interval` that must have written to `table`. Billing is global and `table` is regional, so only
 * the workspaces that have a row in `table` count.
 */
export const compileBilledActivity = (table: Table, interval: Interval, context: CompileContext): string =>
  context.templates.render('sql/billed-activity', {
    condition: table.written_when,
    usage: renderWindowedTable(context.catalog.tables.get('billing.usage') as Table, [interval], context),
    history: renderTableHistory(table, context),
  });

/** Undefined if the reply has no row. */
export function parseBilledActivity({ rows: [row] }: Rows): BilledActivity | undefined {
  if (!row) return undefined;
  const [first = null, last = null, lastUsage = null] = row.map((cell) => (cell ? Number(cell) : null));
  return { first, last, lastUsage };
}
