import { formatPriceBasis, isPriced } from '../../cost/price-basis.ts';
import { escapeCiCommands } from '../../diagnostics/printable.ts';
import { TIME_GRAINS } from '../../model/calendar.ts';
import type { ResultColumn, Rows } from '../../model/engine.ts';
import { formatValue } from '../../model/format-value.ts';
import { formatRows, type RowFormat } from '../../report/rows.ts';
import { createTerminalFormatter, joinBlocks } from '../../report/terminal/formatter.ts';
import type { TerminalOptions } from '../../report/text/table.ts';
import { formatPeriodChange, getPeriodChange } from '../../report/wording/change.ts';
import {
  collectNotes,
  collectTableEvidence,
  formatPriceNote,
  formatTableEvidence,
} from '../../report/wording/evidence.ts';
import { filterPresent } from '../../report/wording/lists.ts';
import { describeOutcomes } from '../../report/wording/outcome.ts';
import {
  formatNoneRecorded,
  formatRunScope,
  formatRunTime,
  formatSubject,
  formatWindow,
} from '../../report/wording/scope.ts';
import type { CheckResult, GroupResult, Outcome, Results } from '../../results/document.ts';

const MAX_MESSAGES = 5;

type MeasuredOutcome = Outcome & Partial<GroupResult>;

const createTextColumn = (name: string): ResultColumn => ({ name, kind: 'string' });
const createNumberColumn = (name: string): ResultColumn => ({ name, kind: 'number' });

const getComparisonColumns = ({ comparison }: CheckResult): ResultColumn[] =>
  comparison ? ['before', 'after', 'change'].map(createNumberColumn) : [];

function formatComparisonCells(outcome: Pick<Outcome, 'baseline' | 'current'>, unit: string): (string | null)[] {
  const change = getPeriodChange(outcome);
  return [
    ...[outcome.baseline, outcome.current].map((value) => (value ? formatValue(value, unit) : null)),
    change ? formatPeriodChange(change, unit) : null,
  ];
}

/** Machine-readable rows: exact values, each with its window and evidence. */
function createExactRows(check: CheckResult, outcomes: readonly MeasuredOutcome[], results: Results): Rows {
  const by = check.by ?? [];
  const withIds = by.filter((name) => outcomes.some(({ ids }) => ids?.[name]));
  const earliest =
    filterPresent(check.evidence.tables.map((table) => table.earliest))
      .sort()
      .at(-1) ?? null;
  const scopeColumns = {
    window_from: check.window?.from ?? null,
    window_to: check.window?.to ?? null,
    earliest_visible: earliest,
    run_at: results.run_at,
  };
  const note = filterPresent([
    results.synthetic && 'synthetic data',
    isPriced(check.evidence) && formatPriceBasis(check.evidence.pricing),
  ]).join('; ');
  return {
    columns: [
      ...by.map(createTextColumn),
      ...withIds.map((name) => createTextColumn(`${name}_key`)),
      createNumberColumn('value'),
      ...['unit', 'evidence', ...Object.keys(scopeColumns), 'note'].map(createTextColumn),
      ...getComparisonColumns(check),
      ...(check.comparison ? [createTextColumn('change_unit')] : []),
    ],
    rows: outcomes.map(({ key, ids, value, status, reason, reading, baseline, current }) => [
      ...by.map((name) => key?.[name] ?? null),
      ...withIds.map((name) => ids?.[name] ?? null),
      value,
      check.unit,
      reason ?? (status === 'error' ? status : (reading ?? 'whole')),
      ...Object.values(scopeColumns),
      note || null,
      ...(check.comparison
        ? [baseline ?? null, current ?? null, getPeriodChange({ baseline, current }) ?? null, check.comparison.unit]
        : []),
    ]),
  };
}

/** Human-readable rows: rounded values with their unit. */
function createReadableRows(check: CheckResult, outcomes: readonly MeasuredOutcome[]): Rows {
  const by = check.by ?? [];
  const showsIds = new Set(outcomes.map(({ key }) => JSON.stringify(key))).size < outcomes.length;
  const showsReason = outcomes.some(({ reason }) => reason);
  const outcomeTexts = describeOutcomes(check, outcomes);
  return {
    columns: [
      ...by.map(createTextColumn),
      ...(showsIds ? [createTextColumn('id')] : []),
      ...getComparisonColumns(check),
      createNumberColumn(check.comparison ? 'percent' : (check.metric ?? 'value')),
      ...(showsReason ? [createTextColumn('evidence')] : []),
    ],
    rows: outcomes.map(({ key, ids, reason, baseline, current }, index) => [
      ...by.map((name) => key?.[name] ?? '(none)'),
      ...(showsIds ? [Object.values(ids ?? {}).join(' ')] : []),
      ...(check.comparison ? formatComparisonCells({ baseline, current }, check.comparison.unit) : []),
      outcomeTexts[index]?.value ?? null,
      ...(showsReason ? [reason ?? ''] : []),
    ]),
  };
}

/** Renders the result of `lakegate measure`, with its evidence. */
export function renderMeasureReport(results: Results, format: RowFormat, terminalOptions: TerminalOptions): string {
  const check = results.checks[0] as CheckResult;
  const groups: readonly MeasuredOutcome[] = check.groups?.length ? check.groups : [check];
  const timeGrain = TIME_GRAINS.find((grain) => grain === check.by?.[0]);
  const outcomes = timeGrain
    ? groups.toSorted((a, b) => (String(a.key?.[timeGrain]) < String(b.key?.[timeGrain]) ? -1 : 1))
    : groups;
  if (format === 'csv' || format === 'json') return formatRows(createExactRows(check, outcomes, results), format);

  const heading = [`${formatSubject(check)}; ${formatWindow(check)}`, formatRunScope(results)];
  const footer = filterPresent([
    check.reading === 'none_recorded' && formatNoneRecorded(check),
    ...[...new Set(outcomes.map(({ message }) => message))].slice(0, MAX_MESSAGES),
    ...collectTableEvidence([check]).map((table) => `${table.name}: ${formatTableEvidence(table)}`),
    formatPriceNote([check]),
    ...collectNotes([check]),
    formatRunTime(results),
  ]);
  const table = formatRows(createReadableRows(check, outcomes), format, terminalOptions).trimEnd();
  if (format === 'markdown') {
    return `${formatRows({ columns: [createTextColumn('measured')], rows: [...heading, ...footer].map((line) => [line]) }, format)}\n${table}\n`;
  }
  const formatter = createTerminalFormatter(terminalOptions);
  const lines = joinBlocks([
    heading.flatMap((line) => formatter.formatText(line, { applyStyle: formatter.bold })),
    [table],
    footer.flatMap((line) => formatter.formatText(line, { hangingIndent: 2, applyStyle: formatter.dim })),
  ]);
  return escapeCiCommands(`${lines.join('\n')}\n`);
}
