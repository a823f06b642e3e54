import { isEventTable } from '../../catalog/tables.ts';
import type { Table } from '../../model/formats/table.ts';
import type { TableCoverage } from '../../model/query-result.ts';
import type { UnitTest } from './types.ts';

/**
 * The coverage of a test's table. Event tables cover the window unless the test overrides it, and the visible objects
 * are the `given` rows. Undefined if `own_rows` requires a real probe.
 */
export function getStatedCoverage({ evidence, given: input, asOf }: UnitTest, table: Table): TableCoverage | undefined {
  const name = table.table;
  const stated = evidence.get(name) ?? {};
  if (stated === 'unavailable') {
    return { kind: 'failure', code: 'missing_table', message: `${name} does not exist.`, table: name };
  }
  if (stated !== 'empty' && isEventTable(table)) {
    return { kind: 'readable', earliest: stated.earliest ?? 0, latest: stated.latest ?? asOf };
  }
  const rows = stated === 'empty' ? 0 : (input[name]?.length ?? 0);
  return rows > 0 && table.own_rows ? undefined : { kind: 'readable', earliest: null, latest: null, rows };
}
