import { Exact } from '../../model/decimal.ts';
import { formatCount } from '../../model/format-value.ts';
import { getPeriodChange } from '../../report/wording/change.ts';
import type { CheckResult } from '../../results/document.ts';

/** Orders the groups of a comparison by absolute change, and keeps the `top` largest groups if `top` is set. */
export function rankGroups(check: CheckResult, top: number | undefined): CheckResult {
  const { groups, comparison, evidence } = check;
  if (!groups || (!comparison && top === undefined)) return check;
  const ranked = groups
    .map((group) => {
      const size = comparison ? getPeriodChange(group)?.replace('-', '') : group.value;
      return { group, size: size ? Exact(size) : undefined };
    })
    .sort((a, b) => (a.size && b.size ? b.size.cmp(a.size) : Number(!a.size) - Number(!b.size)))
    .slice(0, top)
    .map(({ group }) => group);
  if (ranked.length === groups.length) return { ...check, groups: ranked };
  const note = `Top ${top} of ${formatCount(groups.length, 'group')}, by ${comparison ? 'change' : 'value'}.`;
  return { ...check, groups: ranked, evidence: { ...evidence, notes: [note, ...evidence.notes] } };
}
