import { normalizeTag } from '../cost/tags.ts';
import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { Check, GroupMatch, RawCondition } from '../model/check.ts';
import { getBounds } from '../model/conditions.ts';
import { Exact } from '../model/decimal.ts';
import type { Field, PlannedMeasurement, Thresholds } from '../model/plan.ts';
import { getStartOfDay } from '../model/time.ts';
import type { Condition } from '../results/document.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { readValue } from './fields.ts';
import { applyLimitsFile } from './limits-file.ts';
import { readQuantity } from './quantity.ts';
import { applyWarnAt } from './warn-at.ts';
import { readTime } from './window.ts';

function readCondition(raw: RawCondition, unit: string, path: string, reportDiagnostic: ReportDiagnostic): Condition {
  const entries = Object.entries(raw).map(([comparator, limit]: [string, string | readonly string[]]) => {
    const readLimit = (text: string, index = '') =>
      readQuantity(text, unit, `${path}/${comparator}${index}`, reportDiagnostic);
    return [
      comparator,
      typeof limit === 'string' ? readLimit(limit) : limit.map((end, index) => readLimit(end, `/${index}`)),
    ] as const;
  });
  if (entries.flat(2).includes(undefined)) return {};
  const condition: Condition = Object.fromEntries(entries);
  const bounds = getBounds(condition);
  const isUnsatisfiable = bounds.some(
    (low) =>
      low.side === 'lower' &&
      bounds.some(
        (high) => high.side === 'upper' && Exact(low.limit).cmp(high.limit) >= (low.strict || high.strict ? 0 : 1),
      ),
  );
  if (isUnsatisfiable) {
    reportDiagnostic(path, 'bad_limit', 'no value can meet this condition', {
      hint: 'The lower limit must be the smaller.',
    });
  }
  return condition;
}

/** The key of a tag dimension matches in any letter case. */
const findMatchedField = (by: readonly Field[], name: string): Field | undefined =>
  by.find((field) => field.name === name) ??
  by.find((field) => field.dimension.map !== undefined && normalizeTag(field.name) === normalizeTag(name));

function readMatch(
  match: GroupMatch,
  check: Check,
  by: readonly Field[],
  path: string,
  reportDiagnostic: ReportDiagnostic,
): GroupMatch {
  const entries = Object.entries(match).map(([name, value]) => {
    const field = findMatchedField(by, name);
    if (!field && !check.by.includes(name)) {
      reportDiagnostic(`${path}/${name}#`, 'unknown_dimension', `${name} is not under this check's \`by\``, {
        hint: formatSuggestion(name, check.by, `Only a group can be matched: add ${name} to \`by\`.`),
      });
    }
    return [
      field?.name ?? name,
      field && value !== null ? readValue(field, value, `${path}/${name}`, reportDiagnostic) : value,
    ];
  });
  return Object.fromEntries(entries);
}

/** Parses every limit of a check into the unit of its value. */
export function planThresholds(
  check: Check,
  measured: Pick<PlannedMeasurement, 'by' | 'unit' | 'time'>,
  reportDiagnostic: ReportDiagnostic,
): Thresholds {
  const { by, unit: measuredUnit } = measured;
  const unit = check.compare ? 'percent' : measuredUnit;
  const readOptionalCondition = (raw: RawCondition | undefined, path: string) =>
    raw && readCondition(raw, unit, path, reportDiagnostic);
  const limits = {
    expect: readOptionalCondition(check.expect, 'expect') ?? {},
    warnIf: readOptionalCondition(check.warnIf, 'warn_if'),
  };
  if (check.ignoreBelow !== undefined && !check.compare) {
    reportDiagnostic('ignore_below#', 'needs_compare', 'ignore_below applies to the two periods of a comparison', {
      hint: 'Add compare, or use min_rows to exclude small groups.',
    });
  }
  const { minRows, acceptIncomplete, isAcceptanceFromLibrary, isFromGlob } = check;
  const thresholds = {
    minRows,
    acceptIncomplete,
    isAcceptanceFromLibrary,
    isFromGlob,
    limits,
    groups: check.groups.map((group, index) => ({
      match: readMatch(group.match, check, by, `groups/${index}/match`, reportDiagnostic),
      owner: group.owner,
      expect: readOptionalCondition(group.expect, `groups/${index}/expect`) ?? limits.expect,
      // The check's `warn_if` relates to the check's limit, so it does not apply to a group with its own limit.
      warnIf:
        readOptionalCondition(group.warnIf, `groups/${index}/warn_if`) ?? (group.expect ? undefined : limits.warnIf),
    })),
    waivers: check.waivers.map(({ match, upTo, until, reason }, index) => ({
      match: readMatch(match, check, by, `waivers/${index}/match`, reportDiagnostic),
      upTo: upTo && readQuantity(upTo, unit, `waivers/${index}/up_to`, reportDiagnostic),
      until: getStartOfDay(readTime(until, `waivers/${index}/until`, reportDiagnostic) ?? 0),
      reason,
    })),
    ignoreBelow: check.ignoreBelow && readQuantity(check.ignoreBelow, measuredUnit, 'ignore_below', reportDiagnostic),
  };
  return applyWarnAt(applyLimitsFile(thresholds, check, measured, reportDiagnostic), check, reportDiagnostic);
}
