import { formatBasisNote, labelMoney } from '../../cost/price-basis.ts';
import type { ResultColumn, Rows } from '../../model/engine.ts';
import { formatCount, formatValue } from '../../model/format-value.ts';
import type { Section, TableView } from '../../report/table-report.ts';
import { formatListPriceSpend } from '../../report/wording/evidence.ts';
import { filterPresent } from '../../report/wording/lists.ts';
import { formatTime } from '../../report/wording/scope.ts';
import type { Billing, JobCost, JobCosts, RunCost } from './types.ts';

const UNBILLED_LABELS: Readonly<Record<Exclude<Billing, 'billed'>, { readonly word: string; readonly why: string }>> = {
  not_arrived: { word: 'not arrived', why: 'usage takes up to 24 hours to arrive' },
  unattributable: {
    word: 'unattributable',
    why: 'all-purpose clusters, warehouses and pipelines are billed as themselves, so the cost is unknown, not zero',
  },
  not_started: { word: 'not started', why: 'skipped or blocked' },
};

/** A name that ends in `#` is a numeric column. */
const createColumns = (...names: string[]): ResultColumn[] =>
  names.map((name) => ({ name: name.replace(/#$/, ''), kind: name.endsWith('#') ? 'number' : 'string' }));

const formatAmount = (value: string | null) => (value === null ? '' : formatValue(value, 'number'));

function formatMoney(
  value: string,
  currency: string,
  parts: readonly Pick<Partial<RunCost>, 'unpriced_rows' | 'billing'>[],
): string {
  const isPartial = parts.some(({ unpriced_rows, billing }) => unpriced_rows || billing === 'not_arrived');
  return `${isPartial ? 'at least ' : ''}${formatValue(value, currency)}`;
}

function formatSummary(
  { runs, mean_cost, mean_dbus, dearest, step, month_cost, runs_per_month }: JobCost,
  { currency, rate }: JobCosts,
): string[] {
  const filterByBilling = (expected: string) => runs.filter(({ billing }) => billing === expected);
  const billed = filterByBilling('billed');
  const frequency = `${formatCount(Number(runs_per_month), 'run')} a month${rate === 'observed' ? ", the window's rate" : ''}`;
  return filterPresent([
    runs.length === 0 && 'No ended run is recorded in the window.',
    mean_cost &&
      `Mean run: ${formatMoney(mean_cost, currency, billed)} and ${formatAmount(mean_dbus)} DBU, over ${formatCount(billed.length, 'run')}`,
    dearest?.cost &&
      `Most expensive run: ${formatMoney(dearest.cost, currency, [dearest, ...billed])} (run ${dearest.run_id}, ${formatTime(dearest.ended_at)})`,
    step &&
      `The cost of a run stepped from ${formatValue(step.before, currency)} to ${formatValue(step.after, currency)} on ${step.since}.`,
    month_cost &&
      `Month${step ? ' at the present level' : ''}: ${formatMoney(month_cost, currency, billed)}${runs_per_month ? `, at ${frequency}` : ''}`,
    ...Object.entries(UNBILLED_LABELS).map(([billing, { word, why }]) => {
      const { length } = filterByBilling(billing);
      return (
        length > 0 && `${formatCount(length, 'run')} ${word}${mean_cost ? ', and excluded from the mean' : ''}: ${why}.`
      );
    }),
  ]);
}

function createSection(job: JobCost, costs: JobCosts): Section {
  const { currency } = costs;
  const skus: Rows = {
    columns: createColumns('sku', 'quantity#', 'unit', 'cost#'),
    rows: job.skus.map((sku) => [
      sku.sku,
      formatAmount(sku.quantity),
      sku.unit,
      sku.cost === null ? (sku.unpriced_rows > 0 ? 'unpriced' : 'free') : formatMoney(sku.cost, currency, [sku]),
    ]),
  };
  const runs: Rows = {
    columns: createColumns('run', 'ended', 'result', 'DBUs#', 'cost#'),
    rows: job.runs.map((run) => [
      run.run_id,
      formatTime(run.ended_at),
      run.result ?? 'not recorded',
      run.billing === 'billed' ? formatAmount(run.dbus) : '',
      run.billing === 'billed' ? formatMoney(run.cost ?? '0', currency, [run]) : UNBILLED_LABELS[run.billing].word,
    ]),
  };
  return {
    title: `${job.name} (job ${job.job_id} in workspace ${job.workspace_id}${job.development_copy ? ', a development copy' : ''})`,
    lines: formatSummary(job, costs),
    tables: [skus, runs].filter(({ rows }) => rows.length > 0),
  };
}

function formatHeadline({ subject, jobs, evidence }: JobCosts): string {
  const copies = jobs.filter(({ development_copy }) => development_copy).length;
  const found = filterPresent([
    jobs.length > copies && formatCount(jobs.length - copies, 'job'),
    copies > 0 && formatCount(copies, 'development copy', 'development copies'),
  ]);
  return `${labelMoney(`Cost of ${subject}`, evidence.pricing)}${jobs.length > 1 ? `: ${found.join(' and ')}, each shown on its own` : ''}`;
}

function formatPriceNotes({ evidence }: JobCosts): string[] {
  const spend = formatListPriceSpend(evidence);
  return filterPresent([formatBasisNote(evidence.pricing), spend && `The billed runs cost ${spend}.`]);
}

/** The sections are for terminal and markdown output. The rows, with exact values, are for CSV. */
export const createJobCostView = (costs: JobCosts): TableView => ({
  headline: formatHeadline(costs),
  sections: costs.jobs.map((job) => createSection(job, costs)),
  rows: {
    columns: createColumns(
      'workspace_id',
      'job_id',
      'job',
      'run_id',
      'ended_at',
      'result',
      'billing',
      'dbus#',
      'cost#',
      'currency',
      'unpriced_rows#',
    ),
    rows: costs.jobs.flatMap(({ workspace_id, job_id, name, runs }) =>
      runs.map((run) => [
        workspace_id,
        job_id,
        name,
        run.run_id,
        run.ended_at,
        run.result,
        run.billing,
        run.dbus,
        run.cost,
        costs.currency,
        String(run.unpriced_rows),
      ]),
    ),
  },
  notes: formatPriceNotes(costs),
});
