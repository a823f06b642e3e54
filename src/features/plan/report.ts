import { escapeCiCommands } from '../../diagnostics/printable.ts';
import type { Rows } from '../../model/engine.ts';
import { formatCount } from '../../model/format-value.ts';
import { formatJson } from '../../report/json.ts';
import { formatRows, type RowFormat } from '../../report/rows.ts';
import { createTerminalFormatter, joinBlocks } from '../../report/terminal/formatter.ts';
import type { TerminalOptions } from '../../report/text/table.ts';
import { formatFirstItems } from '../../report/wording/lists.ts';
import { formatRunScope } from '../../report/wording/scope.ts';
import type { Plan } from './types.ts';

const MAX_NAMED = 4;

const createRows = ({ checks }: Plan, withTables: boolean): Rows => ({
  columns: [
    { name: 'check', kind: 'string' },
    { name: 'window', kind: 'string' },
    { name: 'reach_days', kind: 'number' },
    { name: 'kept_days', kind: 'number' },
    ...(withTables ? [{ name: 'tables', kind: 'string' } as const] : []),
  ],
  rows: checks.map(({ id, window, reach_days, retention_days, tables }) => [
    id,
    window?.name ?? 'current state',
    String(reach_days ?? ''),
    String(retention_days ?? ''),
    ...(withTables ? [tables.join(' ')] : []),
  ]),
});

/** Renders each check's lookback and retention, grouped by its tables, and then the statements. */
export function renderPlanReport(
  plan: Plan,
  format: RowFormat,
  terminalOptions: TerminalOptions,
  { withSql = false } = {},
): string {
  if (format === 'json') return formatJson(plan);
  if (format !== 'table') return formatRows(createRows(plan, true), format);
  const formatter = createTerminalFormatter(terminalOptions);
  const indentText = (text: string) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => `  ${line}`);
  const byTables = Array.from(
    Map.groupBy(plan.checks, ({ tables }) => tables.join(', ')),
    ([tables, checks]) => [
      ...formatter.formatText(tables || 'No table', { applyStyle: formatter.bold }),
      ...indentText(
        formatRows(createRows({ ...plan, checks }, false), 'table', {
          ...terminalOptions,
          width: terminalOptions.width - 2,
        }),
      ),
    ],
  );
  const rewrites = plan.checks
    .filter(({ rewrites }) => rewrites.length > 0)
    .map(({ id, rewrites }) => [
      formatter.bold(`Rewritten in ${id}`),
      ...rewrites.flatMap(({ from, to }) => formatter.formatText(`${from} → ${to}`, { indent: 2, hangingIndent: 4 })),
    ]);
  const statements = plan.statements.flatMap(({ purpose, checks, sql }, index) => [
    ...formatter.formatText(`${index + 1}. ${purpose}: ${formatFirstItems(checks, MAX_NAMED, String).join(', ')}`, {
      indent: 2,
      hangingIndent: 3,
    }),
    ...(withSql ? ['', `${sql.trimEnd()};`, ''] : []),
  ]);
  const lines = joinBlocks([
    [
      formatter.bold(`${formatCount(plan.checks.length, 'check')} planned, all within retention.`),
      ...formatter.formatText(formatRunScope(plan)),
    ],
    ...byTables,
    ...rewrites,
    [
      formatter.bold(
        `${formatCount(plan.statements.length, 'statement')} to send${withSql ? '' : ' (--sql shows them)'}`,
      ),
      ...statements,
    ],
  ]);
  return escapeCiCommands(`${lines.join('\n')}\n`);
}
