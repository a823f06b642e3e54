import { stringify } from 'yaml';
import { formatBasisNote } from '../../cost/price-basis.ts';
import { escapeCiCommands, sanitizeLine } from '../../diagnostics/printable.ts';
import { formatKey, formatValue } from '../../model/format-value.ts';
import { escapeVariable } from '../../model/variables.ts';
import { wrapText } from '../../report/text/width.ts';
import { filterPresent } from '../../report/wording/lists.ts';
import { formatTime, SYNTHETIC } from '../../report/wording/scope.ts';
import type { SuggestedBudget, Suggestions } from './types.ts';

const WIDTH = 100;

const formatComment = (texts: readonly string[], indent = ''): string[] =>
  texts
    .flatMap((text) => wrapText(sanitizeLine(text), WIDTH - indent.length - 2))
    .map((line) => escapeCiCommands(`${indent}# ${line}`));

/** Ids come from the values, so that they stay the same when budgets are suggested again. */
function createBudgetIds(budgets: readonly SuggestedBudget[]): string[] {
  const usedIds = new Set<string>();
  return budgets.map(({ key }) => {
    const words = Object.entries(key).map(
      ([dimension, name]) => name ?? (dimension.startsWith('tag.') ? 'untagged' : `no-${dimension}`),
    );
    const slug = words
      .join('-')
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/[a-z0-9]+/g)
      ?.join('-');
    const base = `budget-${words.length === 0 ? 'account' : (slug ?? 'other').slice(0, 60)}`;
    let id = base;
    for (let suffix = 2; usedIds.has(id); suffix++) id = `${base}-${suffix}`;
    usedIds.add(id);
    return id;
  });
}

/** The YAML library would leave a line break unquoted, and fold the value over several lines. */
function formatScalar(value: string | null): string {
  const defaultStringType = /^[\w .=()-]*$/.test(value ?? '') ? 'PLAIN' : 'QUOTE_DOUBLE';
  return stringify(value && escapeVariable(value), {
    defaultStringType,
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  }).trim();
}

function formatCheckLines(
  { where, key, spend, doubts: issues, limit }: SuggestedBudget,
  id: string,
  { periods, currency }: Suggestions,
): string[] {
  const measured = periods.map(({ name }, index) => `${name}: ${formatValue(spend[index] ?? '0', currency)}`);
  const missing = Object.keys(key).filter((dimension) => key[dimension] === null && dimension.startsWith('tag.'));
  const remarks = filterPresent([
    measured.join('; '),
    missing.length > 0 &&
      `Untagged: this spend has no ${missing.join(' or ')}, so no owner. Tag it, then lower this budget and raise the owner's.`,
    ...issues.map((issue) => `Unpriced or ambiguous usage, so the limit may be too low. ${issue}`),
  ]);
  const filter = Object.entries(where).map(
    ([dimension, value]) => `${formatScalar(dimension)}: ${formatScalar(value)}`,
  );
  const subject = filter.length > 0 ? `Spend with ${sanitizeLine(formatKey(key))}` : "The account's spend";
  return filterPresent([
    ...formatComment(remarks, '  '),
    `  - id: ${id}`,
    `    description: ${formatScalar(`${subject} stays inside its monthly budget`)}`,
    '    metric: cost',
    filter.length > 0 && `    where: { ${filter.join(', ')} }`,
    '    window: month_to_date',
    `    expect: { at_most: ${limit} }`,
    '    labels: [budget]',
  ]);
}

/** A check file, with the measured spend and every evidence issue in comments. */
export function budgetsAsYaml(suggestions: Suggestions): string {
  const { target, synthetic, as_of, headroom, notes, budgets } = suggestions;
  const ids = createBudgetIds(budgets);
  const head = formatComment([
    `Monthly budgets from spend on ${target}${synthetic ? ` (${SYNTHETIC})` : ''}, as of ${formatTime(as_of)} UTC.`,
    `Each is ${headroom}% above its highest period, taken as a month of 31 days, and rounded up.`,
    formatBasisNote(suggestions.pricing),
    ...notes,
  ]);
  const checks = budgets.map((budget, index) => formatCheckLines(budget, ids[index] as string, suggestions).join('\n'));
  return `${head.join('\n')}\nchecks:\n${checks.join('\n\n')}\n`;
}
