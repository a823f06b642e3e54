import { formatBasisNote, isPriced } from '../../cost/price-basis.ts';
import { formatCount, formatValue } from '../../model/format-value.ts';
import type { CheckResult, Evidence, TableEvidence } from '../../results/document.ts';
import { filterPresent, formatFirstItems } from './lists.ts';
import { formatTime } from './scope.ts';

/** A table's probe result, which does not depend on any check's filter. */
export function formatVisibleRows({ readable, earliest, latest, visible_rows, retention_days }: TableEvidence): string {
  if (!readable) return readable === null ? 'not reached' : 'not readable';
  if (earliest) return `rows from ${earliest.slice(0, 10)}${latest ? ` to ${formatTime(latest)}` : ''}`;
  if (visible_rows !== undefined) return `${formatCount(visible_rows, 'row')} visible`;
  return typeof retention_days === 'number' ? 'no rows visible' : 'readable';
}

export const formatRetention = ({ retention_days: days }: TableEvidence): string =>
  days === 'current'
    ? 'current state'
    : days === 'indefinite'
      ? 'kept indefinitely'
      : `kept ${formatCount(days, 'day')}`;

export const formatTableEvidence = (table: TableEvidence): string =>
  filterPresent([formatVisibleRows(table), formatRetention(table), table.preview && 'in preview']).join('; ');

/** Each table once, sorted by name. If checks have different evidence for a table, the most complete is kept. */
export function collectTableEvidence(checks: readonly Pick<CheckResult, 'evidence'>[]): TableEvidence[] {
  const tables = new Map<string, TableEvidence>();
  const countKnownFields = ({ readable, earliest, visible_rows }: TableEvidence) =>
    Number(readable !== null) + Number(earliest !== null) + Number(visible_rows !== undefined);
  for (const { evidence } of checks) {
    for (const table of evidence.tables) {
      const known = tables.get(table.name);
      if (!known || countKnownFields(table) > countKnownFields(known)) tables.set(table.name, table);
    }
  }
  return [...tables.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export const hasValue = ({ value, reading, groups = [] }: CheckResult): boolean =>
  value !== null || reading !== undefined || groups.some((group) => group.value !== null || group.reading);

const MAX_LIST_PRICE_AMOUNTS = 5;

/** `920.00 EUR (1,250.00 USD at list price)`. Undefined without `pricing` or without spend. */
export function formatListPriceSpend({ pricing }: Evidence): string | undefined {
  if (!pricing?.spend || !pricing.list_price_spend || pricing.list_price_spend === '0') return undefined;
  const listAmount = formatValue(pricing.list_price_spend, pricing.table_currency);
  return `${formatValue(pricing.spend, pricing.currency)} (${listAmount} at list price)`;
}

/** The price basis, the count of unpriced rows and the spend at list price, where any money was measured. */
export function formatPriceNote(checks: readonly CheckResult[]): string {
  const pricedChecks = checks.filter((check) => isPriced(check.evidence) && hasValue(check));
  const note = formatPriceEvidence(pricedChecks.map(({ evidence }) => evidence));
  const amounts = pricedChecks.flatMap(({ id, evidence }) => {
    const amount = formatListPriceSpend(evidence);
    return amount ? `${id} ${amount}` : [];
  });
  if (pricedChecks.length < 2 || amounts.length === 0) return note;
  return `${note} Recorded spend: ${formatFirstItems(amounts, MAX_LIST_PRICE_AMOUNTS, String).join('; ')}.`;
}

export function formatPriceEvidence(evidences: readonly Evidence[]): string {
  if (evidences.length === 0) return '';
  const affectedCount = evidences.filter(({ unpriced_rows }) => unpriced_rows > 0).length;
  const unpriced =
    evidences.length === 1
      ? formatCount(evidences[0]?.unpriced_rows ?? 0, 'row')
      : `rows in ${formatCount(affectedCount, 'check')}, as noted with each`;
  const pricing = evidences.find((evidence) => evidence.pricing)?.pricing;
  const exception =
    pricing && evidences.some((evidence) => !evidence.pricing)
      ? ` SQL that joins the list prices itself is at list price, in ${pricing.table_currency}.`
      : '';
  const spend = evidences.length === 1 && formatListPriceSpend(evidences[0] as Evidence);
  const spendNote = spend ? ` Recorded spend: ${spend}.` : '';
  return `${formatBasisNote(pricing)}${exception} Unpriced usage: ${affectedCount === 0 ? '0 rows' : unpriced}.${spendNote}`;
}

const TABLE_NOTE = /^(\w+(?:\.\w+)+): (.*)$/s;

/** Each distinct note, prefixed by the tables or checks that it applies to, unless it applies to all checks. */
export function collectNotes(checks: readonly CheckResult[]): string[] {
  const measured = checks.filter(hasValue);
  const notes = measured.flatMap(({ id, evidence }) =>
    evidence.notes.map((note) => {
      const [, table, text = note] = TABLE_NOTE.exec(note) ?? [];
      return { table, text, about: table ?? id };
    }),
  );
  return [...Map.groupBy(notes, ({ text }) => text)].map(([text, sameNotes]) => {
    const about = [...new Set(sameNotes.map((note) => note.about))];
    const isGeneral = !sameNotes[0]?.table && about.length === checks.length;
    return isGeneral ? text : `${formatFirstItems(about, 2, String).join(', ')}: ${text}`;
  });
}
