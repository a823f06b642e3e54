import { escapeCiCommands, sanitizeLine } from '../../diagnostics/printable.ts';
import type { Rows } from '../../model/engine.ts';
import { formatCount } from '../../model/format-value.ts';
import { formatJson } from '../../report/json.ts';
import { formatRows, type RowFormat } from '../../report/rows.ts';
import { createTerminalFormatter, getStatusSymbol, joinBlocks } from '../../report/terminal/formatter.ts';
import { escapeMarkdown, formatCodeBlock } from '../../report/text/markdown.ts';
import type { TerminalOptions } from '../../report/text/table.ts';
import { formatTableEvidence } from '../../report/wording/evidence.ts';
import { filterPresent, formatFirstItems } from '../../report/wording/lists.ts';
import { formatRunScope, SYNTHETIC } from '../../report/wording/scope.ts';
import { formatAliasesBlock } from './aliases-block.ts';
import type { ConnectionDiagnosis, Diagnosis, TableDiagnosis } from './types.ts';

const MAX_NAMED = 6;

function formatConclusion({ connection, check_count, blocked_checks: blocked }: Diagnosis): string {
  if (connection.problem) return `No connection. ${connection.problem}`;
  if (blocked.length === 0) return `Ready: ${formatCount(check_count, 'check')} can run.`;
  const named = formatFirstItems(blocked, MAX_NAMED, String).join(', ');
  return `${blocked.length} of ${formatCount(check_count, 'check')} cannot run: ${named}`;
}

const formatConnectionLines = ({ type, host, path, identity, auth_type, credentials }: ConnectionDiagnosis): string[] =>
  filterPresent([
    path && (type === 'files' ? `Files: ${path}` : `Warehouse: ${host}${path}`),
    auth_type && `Credentials: ${auth_type}, from ${credentials}`,
    identity && `Identity: ${identity}`,
  ]);

const createExactRows = ({ tables, synthetic }: Diagnosis): Rows => ({
  columns: [
    ...['table', 'state', 'earliest', 'latest', 'retention_days'].map((name) => ({ name, kind: 'string' as const })),
    { name: 'preview', kind: 'boolean' },
    { name: 'visible_rows', kind: 'number' },
    { name: 'needed_by', kind: 'number' },
    { name: 'note', kind: 'string' },
  ],
  rows: tables.map((table) => [
    table.name,
    table.state,
    table.earliest,
    table.latest,
    String(table.retention_days),
    String(table.preview),
    table.visible_rows?.toString() ?? null,
    String(table.needed_by),
    filterPresent([synthetic && SYNTHETIC, ...table.messages]).join('; ') || null,
  ]),
});

/** The engine's message is omitted for an unused table that is missing or denied. */
const getRemarks = ({ state, messages, needed_by }: TableDiagnosis): readonly string[] => [
  ...(state === 'stale' ? ['It should have newer rows, so its delivery may have stopped.'] : []),
  ...((state === 'missing' || state === 'denied') && needed_by === 0 ? [] : messages),
];

const createReadableRows = ({ tables }: Diagnosis): Rows => ({
  columns: [
    ...['table', 'state', 'seen'].map((name) => ({ name, kind: 'string' as const })),
    { name: 'checks', kind: 'number' },
  ],
  rows: tables.map((table) => [
    table.name,
    table.state,
    [formatTableEvidence(table), ...getRemarks(table)].join('\n'),
    String(table.needed_by),
  ]),
});

const createGrantBlocks = ({ grants, tables }: Diagnosis): [heading: string, statements: readonly string[]][] => {
  const missingTableNote = tables.some(({ state }) => state === 'missing')
    ? ' A table that stays missing is not enabled, or not offered on this cloud.'
    : '';
  const blocks: [string, readonly string[]][] = [
    [`The checks need these grants, from a metastore admin.${missingTableNote}`, grants.needed],
    ['These would open the other tables.', grants.optional],
  ];
  return blocks.filter(([, statements]) => statements.length > 0);
};

function renderTerminal(diagnosis: Diagnosis, terminalOptions: TerminalOptions): string {
  const formatter = createTerminalFormatter(terminalOptions);
  const displayStatus = diagnosis.exit_code === 0 ? 'pass' : 'fail';
  const groups = Map.groupBy(
    diagnosis.tables.toSorted((a, b) => Number(a.needed_by === 0) - Number(b.needed_by === 0)),
    ({ needed_by }) => (needed_by > 0 ? 'Tables that the checks read' : 'Other tables'),
  );
  const formatTableDiagnosis = (table: TableDiagnosis): string[] => {
    const problemStatus = table.readable || table.needed_by === 0 ? 'warn' : 'fail';
    const tableStatus = table.state === 'readable' ? 'pass' : problemStatus;
    const state = table.state === 'readable' ? '' : `: ${table.state}`;
    return [
      `  ${formatter.getStatusStyle(tableStatus)(getStatusSymbol(tableStatus))} ${sanitizeLine(table.name)}${state}`,
      ...formatter.formatText(formatTableEvidence(table), { indent: 6, applyStyle: formatter.dim }),
      ...getRemarks(table).flatMap((remark) => formatter.formatText(remark, { indent: 6 })),
    ];
  };
  const aliases = formatAliasesBlock(diagnosis.tag_aliases);
  const lines = joinBlocks([
    [
      formatter.bold(sanitizeLine(formatRunScope(diagnosis))),
      ...formatConnectionLines(diagnosis.connection).map(sanitizeLine),
    ],
    ...Array.from(groups, ([heading, tables]) => [formatter.bold(heading), ...tables.flatMap(formatTableDiagnosis)]),
    // Never wrapped, so that they can be pasted.
    ...createGrantBlocks(diagnosis).map(([heading, grants]) => [
      ...formatter.formatText(heading, { applyStyle: formatter.bold }),
      ...grants.map((grant) => `  ${sanitizeLine(grant)}`),
    ]),
    aliases ? [...formatter.formatText(aliases.heading, { applyStyle: formatter.bold }), ...aliases.lines] : [],
    formatter.formatText(`${getStatusSymbol(displayStatus)} ${formatConclusion(diagnosis)}`, {
      hangingIndent: 2,
      applyStyle: formatter.getStatusStyle(displayStatus),
    }),
  ]);
  return `${lines.join('\n')}\n`;
}

function renderMarkdown(diagnosis: Diagnosis): string {
  const scopeLines = [formatRunScope(diagnosis), ...formatConnectionLines(diagnosis.connection)];
  const aliases = formatAliasesBlock(diagnosis.tag_aliases);
  const blocks = filterPresent([
    `**${escapeMarkdown(formatConclusion(diagnosis))}**`,
    scopeLines.map((line) => `- ${escapeMarkdown(line)}`).join('\n'),
    diagnosis.tables.length > 0 && formatRows(createReadableRows(diagnosis), 'markdown').trimEnd(),
    ...createGrantBlocks(diagnosis).flatMap(([heading, grants]) => [
      heading,
      formatCodeBlock(grants.join('\n'), 'sql'),
    ]),
    aliases && escapeMarkdown(aliases.heading),
    aliases && aliases.lines.length > 0 && formatCodeBlock(aliases.lines.join('\n'), 'yaml'),
  ]);
  return `${blocks.join('\n\n')}\n`;
}

/** Renders the connection, each table, the missing grants and the conclusion. CSV has only the tables. */
export function renderDoctorReport(diagnosis: Diagnosis, format: RowFormat, terminalOptions: TerminalOptions): string {
  if (format === 'json') return formatJson(diagnosis);
  if (format === 'csv') return formatRows(createExactRows(diagnosis), format);
  return escapeCiCommands(format === 'table' ? renderTerminal(diagnosis, terminalOptions) : renderMarkdown(diagnosis));
}
