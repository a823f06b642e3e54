import { formatBasisNote } from '../../cost/price-basis.ts';
import { escapeCiCommands } from '../../diagnostics/printable.ts';
import { templates } from '../../io/templates.ts';
import { createEstimateRows, createResourceSection, formatEstimateSummary } from '../../report/estimate.ts';
import { formatJson } from '../../report/json.ts';
import { createMarkdownRenderer } from '../../report/markdown/helpers.ts';
import { createTerminalFormatter, joinBlocks } from '../../report/terminal/formatter.ts';
import { formatTableLines, type TerminalOptions } from '../../report/text/table.ts';
import { filterPresent, formatFirstItems } from '../../report/wording/lists.ts';
import { formatTime, SYNTHETIC } from '../../report/wording/scope.ts';
import type { Estimate } from './estimate.ts';

export type EstimateFormat = 'table' | 'markdown' | 'json';

function createView(estimate: Estimate) {
  const { base, base_commit, bundles, resources, currency, target, synthetic, as_of, limitations } = estimate;
  const scope = filterPresent([
    base && `Against ${base}${base_commit ? ` (${base_commit.slice(0, 7)})` : ''}`,
    formatFirstItems(bundles, 5, (bundle) => `bundle ${bundle.name}, target ${bundle.target}`).join('; '),
    `measured on ${target}${synthetic ? ` (${SYNTHETIC})` : ''} at ${formatTime(as_of)} UTC`,
  ]);
  return {
    headline: formatEstimateSummary(estimate),
    scope: scope.join('; '),
    limitations,
    rows: resources.length > 0 && createEstimateRows(estimate),
    sections: resources.map((resource) => createResourceSection(resource, currency)),
    note: `A month is 30 days. ${formatBasisNote(estimate.pricing)}`,
  };
}

function renderTerminal(view: ReturnType<typeof createView>, terminalOptions: TerminalOptions): string {
  const { formatText, bold, dim } = createTerminalFormatter(terminalOptions);
  const lines = joinBlocks([
    [...formatText(view.headline, { applyStyle: bold }), ...formatText(view.scope, { applyStyle: dim })],
    ...view.limitations.map((limitation) => formatText(limitation)),
    view.rows ? formatTableLines(view.rows, terminalOptions) : [],
    ...view.sections.map(({ title, lines }) => [
      ...formatText(title, { applyStyle: bold }),
      ...lines.flatMap((line) => formatText(line, { indent: 2, hangingIndent: 2 })),
    ]),
    formatText(view.note, { applyStyle: dim }),
  ]);
  return `${lines.join('\n')}\n`;
}

export function renderEstimateReport(
  estimate: Estimate,
  format: EstimateFormat,
  terminalOptions: TerminalOptions,
): string {
  if (format === 'json') return formatJson({ summary: formatEstimateSummary(estimate), ...estimate });
  const view = createView(estimate);
  return escapeCiCommands(
    format === 'table' ? renderTerminal(view, terminalOptions) : createMarkdownRenderer(templates)('estimate', view),
  );
}
