import { getSchemaName, isEventTable } from '../catalog/tables.ts';
import type { Table } from '../model/formats/table.ts';
import type { CompileContext } from './source-sql.ts';
import { renderTableName } from './tables.ts';

/** Small, never empty, and readable by most identities. */
const PREFERRED_TABLE = 'billing.list_prices';

const hasAccountId = ({ columns }: Table) => columns?.account_id !== undefined;

const getRank = (table: Table) => (table.table === PREFERRED_TABLE ? 0 : isEventTable(table) ? 2 : 1);

const sortByScanCost = (tables: Iterable<Table>) =>
  [...tables].filter(hasAccountId).sort((a, b) => getRank(a) - getRank(b) || (a.table < b.table ? -1 : 1));

/** Only Databricks' own tables are certain to have the column. A view or an export without it would fail the probe. */
const canProbeAccount = ({ target }: CompileContext) => target.type === 'databricks' && target.catalog === 'system';

/** The one of `tables` whose probe also returns the account id. */
export const selectAccountTable = (tables: readonly Table[], context: CompileContext): Table | undefined =>
  canProbeAccount(context) ? sortByScanCost(tables)[0] : undefined;

/** `tables`, with one more if none has the account id, so that the hash key needs no statement of its own. */
export function includeAccountTable(tables: readonly Table[], context: CompileContext): readonly Table[] {
  const isRequired = canProbeAccount(context) && tables.length > 0 && !tables.some(hasAccountId);
  return isRequired ? [...tables, ...sortByScanCost(context.catalog.tables.values()).slice(0, 1)] : tables;
}

/** The tables to query if no probe returned the account id. Grants are per schema, so a warehouse gets one of each. */
export function listAccountTables({ catalog, target }: CompileContext): Table[] {
  const tables = sortByScanCost(catalog.tables.values());
  if (target.type !== 'databricks') return tables;
  return Array.from(Map.groupBy(tables, getSchemaName).values(), ([table]) => table as Table);
}

/** A warehouse has one account, so any row will do. An export may combine several, in any order. */
export function compileAccountQuery(table: Table, context: CompileContext): string {
  const column = context.target.type === 'databricks' ? 'account_id' : 'min(account_id)';
  return `/* lakegate */ SELECT ${column} FROM ${renderTableName(table, context)} WHERE account_id <> '' LIMIT 1`;
}
