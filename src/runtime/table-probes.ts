import { getSchemaName, isEventTable } from '../catalog/tables.ts';
import { isInformationSchema } from '../compile/namespace.ts';
import type { Probe } from '../compile/probes.ts';
import { compileProbes, parseAccountId, parseCoverage } from '../compile/probes.ts';
import { groupItems } from '../model/group-by.ts';
import type { TableCoverage } from '../model/query-result.ts';
import { DAY } from '../model/time.ts';
import type { Connection } from './connection.ts';
import { toQueryFailure } from './connection.ts';
import type { ProbeStatement } from './execution-plan.ts';
import { executeWithFallbackColumns } from './fallback-columns.ts';
import { investigateSilentTables } from './silent-tables.ts';

const NARROW_PROBE_MARGIN = 2 * DAY;

async function executeProbes(
  connection: Connection,
  probes: readonly Probe[],
  statement: ProbeStatement,
): Promise<Map<string, TableCoverage>> {
  const { context, lookbackStarts } = statement;
  const names = probes.map(({ table }) => table.table);
  const outcome = await executeWithFallbackColumns(context, (attempt) =>
    connection.execute(compileProbes(probes, attempt)),
  ).then((rows) => {
    connection.account.id ??= parseAccountId(rows);
    return parseCoverage(rows, probes, context.target.pricing);
  }, toQueryFailure);
  if (Array.isArray(outcome)) return new Map(outcome.map((coverage, index) => [names[index] as string, coverage]));
  const [{ table, within }] = probes as [Probe];
  if (probes.length === 1 && outcome.code === 'too_much_data' && isEventTable(table) && !within) {
    const message = `${table.table} is too large to search for its first row, so only the days around each window's start were probed. It may hold older rows.`;
    connection.notes.push({ table: table.table, message, incomplete: false });
    const intervals = [...new Set([...lookbackStarts, context.asOf])].map((instant) => ({
      from: instant - NARROW_PROBE_MARGIN,
      to: Math.min(instant + NARROW_PROBE_MARGIN, context.asOf),
    }));
    return executeProbes(connection, [{ table, within: intervals }], statement);
  }
  // Each retry after a timeout could take another `statement_timeout`.
  if (probes.length === 1 || outcome.code === 'connection' || outcome.code === 'timeout')
    return new Map(names.map((name) => [name, outcome]));
  // Grants are per schema, so a failed statement is split by schema first.
  const bySchema = groupItems(probes, (probe) => getSchemaName(probe.table));
  const parts = bySchema.length > 1 ? bySchema : probes.map((probe) => [probe]);
  const results = await Promise.all(parts.map((part) => executeProbes(connection, part, statement)));
  return new Map(results.flatMap((result) => [...result]));
}

/** The coverage of `statement.tables`. Those not yet in the context are probed in one statement, unless it fails. */
export async function probeTables(
  connection: Connection,
  statement: ProbeStatement,
): Promise<Map<string, TableCoverage>> {
  const { coverage } = statement.context;
  const probes = statement.tables.filter(({ table }) => !coverage.has(table)).map((table) => ({ table }));
  if (probes.length > 0) {
    const tables = probes.map(({ table }) => table);
    const execution = executeProbes(connection, probes, statement).then((results) =>
      investigateSilentTables(connection, statement.context, tables, results),
    );
    for (const { table } of probes) {
      coverage.set(
        table.table,
        execution.then((results) => results.get(table.table) as TableCoverage),
      );
    }
  }
  const entries = statement.tables.map(
    async ({ table }) => [table, (await coverage.get(table)) as TableCoverage] as const,
  );
  return new Map(await Promise.all(entries));
}

/** `probeTables` for a statement that may be limited to some catalogs. A table without rows in them may have others. */
export async function probeNamespace(
  connection: Connection,
  statement: ProbeStatement,
): Promise<Map<string, TableCoverage>> {
  const { context, tables } = statement;
  const coverage = await probeTables(connection, statement);
  for (const { table } of context.namespace ? tables.filter(isInformationSchema) : []) {
    const result = coverage.get(table);
    if (result?.kind === 'readable' && result.rows === 0) context.coverage.delete(table);
  }
  return coverage;
}
