import type { CheckResult, Results, TableEvidence } from '../../results/document.ts';
import { collectNotes, collectTableEvidence, formatPriceNote, formatVisibleRows } from '../wording/evidence.ts';
import { filterPresent } from '../wording/lists.ts';
import { formatRunTime } from '../wording/scope.ts';
import { formatInteger } from '../wording/status.ts';
import type { TerminalFormatter } from './formatter.ts';

const MAX_NOTES = 6;

function formatTableTexts(checks: readonly CheckResult[]): string[] {
  // Without a connection no table is probed, and a finding already gives the cause.
  const tables = collectTableEvidence(checks).filter(({ readable }) => readable !== null);
  const isCounted = (table: TableEvidence) => table.visible_rows !== undefined;
  const formatList = (label: string, texts: readonly string[]) => texts.length > 0 && `${label}: ${texts.join(', ')}`;
  return filterPresent([
    ...tables.filter((table) => !isCounted(table)).map((table) => `${table.name}: ${formatVisibleRows(table)}`),
    formatList(
      'Rows visible',
      tables.filter(isCounted).map(({ name, visible_rows = 0 }) => `${name} (${formatInteger(visible_rows)})`),
    ),
    formatList(
      'In preview',
      tables.flatMap(({ name, preview }) => (preview ? [name] : [])),
    ),
  ]);
}

/** The evidence of all checks, deduplicated. Notes on findings precede those on passes. */
export function formatEvidenceLines(results: Results, formatter: TerminalFormatter): string[] {
  const { checks } = results;
  const notes = collectNotes(checks.toSorted((a, b) => Number(a.status === 'pass') - Number(b.status === 'pass')));
  return filterPresent([
    ...formatTableTexts(checks),
    formatPriceNote(checks),
    ...notes.slice(0, MAX_NOTES),
    notes.length > MAX_NOTES &&
      `… and ${formatInteger(notes.length - MAX_NOTES)} more; --markdown FILE has every note.`,
    formatRunTime(results),
  ]).flatMap((text) => formatter.formatText(text, { indent: 2, hangingIndent: 2, applyStyle: formatter.dim }));
}
