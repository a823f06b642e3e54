import { escapeCiCommands } from '../diagnostics/printable.ts';
import type { Rows } from '../model/engine.ts';
import type { TableReport } from '../model/table-reports.ts';
import type { Templates } from '../model/templates.ts';
import { formatJson } from './json.ts';
import { createMarkdownRenderer } from './markdown/helpers.ts';
import { formatRows, type RowFormat } from './rows.ts';
import { createTerminalFormatter, joinBlocks } from './terminal/formatter.ts';
import { formatTableLines, type TerminalOptions } from './text/table.ts';
import { formatTableEvidence } from './wording/evidence.ts';
import { filterPresent } from './wording/lists.ts';
import { formatWindow, SYNTHETIC } from './wording/scope.ts';

/** The fields that the reports of `impact`, `access` and `job-cost` share. */
export type CommandReport = Omit<TableReport, 'reading'>;

export interface Section {
  readonly title: string;
  readonly lines: readonly string[];
  readonly tables: readonly Rows[];
}

/** A command's report on a table or a job, as plain text. */
export interface TableView {
  readonly headline: string;
  readonly rows: Rows;
  /** Replaces `rows` in terminal and markdown output. */
  readonly sections?: readonly Section[];
  readonly notes: readonly string[];
}

/** `annotation` is the text that the format cannot represent. It goes to standard error. */
export interface RenderedReport {
  readonly text: string;
  readonly annotation?: string;
}

export const formatScope = (report: CommandReport): string =>
  `${formatWindow(report)} (UTC), on ${report.target}${report.synthetic ? ` (${SYNTHETIC})` : ''}`;

const formatEvidenceLines = ({ evidence, identities }: CommandReport, { notes }: TableView): string[] =>
  filterPresent([
    ...notes,
    ...evidence.tables.map((table) => `${table.name}: ${formatTableEvidence(table)}.`),
    ...evidence.notes,
    identities === 'masked' && 'People are shown by pseudonym; --show-identities names them.',
  ]);

function renderPlainText(
  report: CommandReport,
  view: TableView,
  terminalOptions: TerminalOptions,
  withRows: boolean,
): string {
  const formatter = createTerminalFormatter(terminalOptions);
  const lines = joinBlocks([
    [
      ...formatter.formatText(view.headline, { applyStyle: formatter.bold }),
      ...formatter.formatText(formatScope(report), { applyStyle: formatter.dim }),
    ],
    withRows && !view.sections && view.rows.rows.length > 0 ? formatTableLines(view.rows, terminalOptions) : [],
    ...(view.sections ?? []).flatMap(({ title, lines, tables }) => [
      [
        ...formatter.formatText(title, { applyStyle: formatter.bold }),
        ...lines.flatMap((line) => formatter.formatText(line, { indent: 2, hangingIndent: 2 })),
      ],
      ...(withRows ? tables.map((rows) => formatTableLines(rows, terminalOptions)) : []),
    ]),
    report.gaps.flatMap(({ reason, message }) => formatter.formatText(`${reason}: ${message}`, { hangingIndent: 2 })),
    formatEvidenceLines(report, view).flatMap((line) =>
      formatter.formatText(line, { hangingIndent: 2, applyStyle: formatter.dim }),
    ),
  ]);
  return escapeCiCommands(`${lines.join('\n')}\n`);
}

/** The headline and evidence, to accompany a format that has only data. */
export const renderAnnotation = (report: CommandReport, view: TableView, terminalOptions: TerminalOptions): string =>
  renderPlainText(report, view, { ...terminalOptions, color: false }, false);

export function renderCommandReport(
  report: CommandReport,
  view: TableView,
  format: RowFormat,
  terminalOptions: TerminalOptions,
  templates: Templates,
): RenderedReport {
  if (format === 'json') return { text: formatJson({ summary: view.headline, ...report }) };
  if (format === 'csv')
    return { text: formatRows(view.rows, format), annotation: renderAnnotation(report, view, terminalOptions) };
  if (format === 'table') return { text: renderPlainText(report, view, terminalOptions, true) };
  const context = {
    sections: undefined,
    ...view,
    scope: formatScope(report),
    gaps: report.gaps,
    evidence: formatEvidenceLines(report, view),
  };
  return { text: escapeCiCommands(createMarkdownRenderer(templates)('table-report', context)) };
}
