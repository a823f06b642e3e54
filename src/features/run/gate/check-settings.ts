import { formatFilter } from '../../../evaluate/format-filter.ts';
import { markIfPersonal } from '../../../evaluate/group-key.ts';
import type { GroupMatch } from '../../../model/check.ts';
import { type Bound, getBounds } from '../../../model/conditions.ts';
import { Exact } from '../../../model/decimal.ts';
import { formatCondition, formatKey, formatLimit } from '../../../model/format-value.ts';
import type { PlannedCheck } from '../../../model/plan.ts';
import { formatIsoDate } from '../../../model/time.ts';
import { filterPresent } from '../../../report/wording/lists.ts';
import type { Condition } from '../../../results/document.ts';
import type { SettingChange } from '../../../results/pull-request.ts';

/** Their values can hold names or secrets, so only the fact of a change is reported. */
const HIDDEN_SETTINGS = ['sql', 'failing_rows', 'with'];

function formatMatch({ by }: PlannedCheck, match: GroupMatch): string {
  const entries = Object.entries(match).map(([name, value]) => {
    const field = by.find((candidate) => candidate.name === name);
    return [name, value && field ? markIfPersonal(field, value) : value];
  });
  return formatKey(Object.fromEntries(entries));
}

/** Each setting that affects the check's result, as text, with variables and budget files resolved. */
function formatSettings(planned: PlannedCheck | undefined): Map<string, string | undefined> {
  if (!planned) return new Map();
  const { spec, queryPlan, thresholds, time } = planned;
  const unit = spec.compare ? 'percent' : planned.unit;
  const qualify = (name: string, match: GroupMatch) => filterPresent([name, formatMatch(planned, match)]).join(' for ');
  const subject: [string, string][] =
    queryPlan.kind === 'metric'
      ? [
          ['metric', queryPlan.name],
          ['with', Object.keys(queryPlan.params).length > 0 ? JSON.stringify(queryPlan.params) : ''],
          ['where', formatFilter(queryPlan.where)],
        ]
      : [[queryPlan.kind, queryPlan.sql]];
  return new Map([
    ['id', spec.id],
    ...subject,
    ['by', spec.by.join(', ')],
    ['window', time?.window.name],
    ['compare', spec.compare],
    ...[{ ...thresholds.limits, match: {} }, ...thresholds.groups].flatMap(
      ({ match, expect, warnIf }): [string, string | undefined][] => [
        [qualify('expect', match), formatCondition(expect, unit)],
        [qualify('warn_if', match), warnIf && formatCondition(warnIf, unit)],
      ],
    ),
    ...thresholds.waivers.map(({ match, upTo, until }): [string, string] => [
      qualify('waiver', match),
      `${upTo ? `up to ${formatLimit(upTo, unit)}, ` : ''}until ${formatIsoDate(until)}`,
    ]),
    ['severity', spec.severity],
    ['ignore_below', thresholds.ignoreBelow],
    ['min_rows', thresholds.minRows?.toString()],
    ['accept_incomplete', thresholds.acceptIncomplete.join(', ')],
    ['requires', spec.requires?.join(', ')],
    ['paths', spec.paths?.join(', ')],
  ]);
}

/** The settings that differ. For an added or removed check, only its subject, window and limits. */
export function diffCheckSettings(base: PlannedCheck | undefined, head: PlannedCheck | undefined): SettingChange[] {
  const [before, after] = [formatSettings(base), formatSettings(head)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => (base && head) || /^(metric|where|by|window|expect)\b/.test(name))
    .map((name) => ({ name, before: before.get(name) || null, after: after.get(name) || null }))
    .filter((setting) => setting.before !== setting.after)
    .map((setting) => (HIDDEN_SETTINGS.includes(setting.name) ? { ...setting, before: null, after: null } : setting));
}

function impliesBound(bound: Bound, other: Bound): boolean {
  const margin = Exact(other.limit).cmp(bound.limit) * (bound.side === 'upper' ? 1 : -1);
  return bound.side === other.side && (margin > 0 || (margin === 0 && (bound.strict || !other.strict)));
}

/** True if `after` rejects a value that `before` accepts. */
export const isStricterCondition = (after: Condition, before: Condition): boolean =>
  getBounds(after).some((bound) => !getBounds(before).some((earlier) => impliesBound(earlier, bound)));

/** True if some limit, waiver or other threshold of `after` is stricter than that of `before`. Both can be true. */
export function hasStricterThreshold(after: PlannedCheck, before: PlannedCheck): boolean {
  const indexLimits = ({ thresholds }: PlannedCheck) =>
    new Map(thresholds.groups.map(({ match, expect }) => [formatKey(match), expect]));
  const [limits, earlierLimits] = [indexLimits(after), indexLimits(before)];
  const [{ thresholds, spec }, { thresholds: earlier, spec: earlierSpec }] = [after, before];
  return (
    ['', ...limits.keys(), ...earlierLimits.keys()].some((key) =>
      isStricterCondition(limits.get(key) ?? thresholds.limits.expect, earlierLimits.get(key) ?? earlier.limits.expect),
    ) ||
    earlier.waivers.some(
      (waiver) =>
        !thresholds.waivers.some(
          ({ match, until }) => formatKey(match) === formatKey(waiver.match) && until >= waiver.until,
        ),
    ) ||
    (spec.severity === 'error' && earlierSpec.severity === 'warn') ||
    earlier.acceptIncomplete.some((reason) => !thresholds.acceptIncomplete.includes(reason)) ||
    (thresholds.minRows ?? 0) < (earlier.minRows ?? 0) ||
    Exact(thresholds.ignoreBelow ?? 0).lt(earlier.ignoreBelow ?? 0) ||
    (spec.paths ?? []).some((path) => !earlierSpec.paths?.includes(path))
  );
}
