import { formatKey } from '../../model/format-value.ts';
import { RECENT_ACTIVITY_DAYS } from '../../model/plan.ts';
import type { EvaluationContext } from '../context.ts';
import { formatFilter } from '../format-filter.ts';
import { getRawLabel, matchesGroup, removeTimeGrain, toGroupKey } from '../group-key.ts';
import type { SelectedValue } from '../metric-value.ts';
import { getReferenceStatus } from '../value-lookup.ts';
import { formatValueSuggestions, suggestValues } from './nearest-values.ts';
import { collectReferences } from './references.ts';
import type { EvidenceIssue, EvidenceRule, RuleResult } from './rule.ts';
import { expectsZero } from './unknown-object.ts';

const MAX_SUGGESTED_REFERENCES = 3;

const createIssue = (message: string): EvidenceIssue => ({ reason: 'no_matching_rows', message });

function createNoMatchIssue(context: EvaluationContext, { key }: SelectedValue, period: string): EvidenceIssue {
  if (context.thresholds.isAcceptanceFromLibrary) return createIssue(`There is nothing to measure ${period}.`);
  const where = context.metricPlan?.where ?? [];
  const filter = [formatFilter(where), formatKey(toGroupKey(removeTimeGrain(key)))].filter(Boolean).join(' and ');
  if (!filter) {
    return createIssue(
      `There is nothing to measure ${period}. The account may have been idle, or the data may be out of date. If idle periods are normal, list no_matching_rows under accept_incomplete, so that they do not block.`,
    );
  }
  const suggestions = collectReferences(context, key)
    .filter(({ isPattern, field }) => !isPattern && !field.dimension.values && !field.dimension.type)
    .slice(0, MAX_SUGGESTED_REFERENCES)
    .flatMap((reference) => suggestValues(context, reference));
  const message = `Nothing to measure matches ${filter} ${period}. The filter may be mistyped, or its object may be new or deleted.`;
  return { ...createIssue(message + formatValueSuggestions(suggestions)), suggestions };
}

/** A count whose filter references only known objects needs no matching row to verify the filter. */
function referencesOnlyKnownObjects(context: EvaluationContext, { key }: SelectedValue): boolean {
  const fields = [...(context.metricPlan?.where ?? []), ...removeTimeGrain(key)].map(({ field }) => field);
  const references = collectReferences(context, key);
  return (
    context.planned.unit === 'count' &&
    references.length > 0 &&
    fields.every(({ dimension }) => dimension.inventory) &&
    references.every((reference) => getReferenceStatus(context, reference) === 'known')
  );
}

/** A budget on a mistyped tag must not pass at 0, and a budget on an idle team must. Recent activity separates them. */
function verifyZero(context: EvaluationContext, metricValue: SelectedValue): RuleResult {
  const activity = context.requestQuery({ kind: 'recent_activity' });
  if (activity.status === 'failed') {
    return createIssue(
      `No row matches in the window, and the days before it could not be read: ${activity.failure.message}`,
    );
  }
  if (referencesOnlyKnownObjects(context, metricValue)) return undefined;
  if (activity.status === 'pending') return 'pending';
  const match = Object.fromEntries(
    removeTimeGrain(metricValue.key).map((value) => [value.field.name, getRawLabel(value)]),
  );
  if (activity.groups.some(({ key }) => matchesGroup(key, match))) return undefined;
  const period = context.planned.time ? `in the window or the ${RECENT_ACTIVITY_DAYS} days before` : 'at present';
  return createNoMatchIssue(context, metricValue, period);
}

function explainMissingValue(context: EvaluationContext, metricValue: SelectedValue): EvidenceIssue {
  const { rowCount, isEmpty, periodValues } = metricValue;
  if (!context.metricPlan) {
    return createIssue(
      `The query returned ${rowCount === 0 ? 'no row' : 'NULL'}, which is not a zero. Check its filters.`,
    );
  }
  if (isEmpty) return createNoMatchIssue(context, metricValue, context.planned.time ? 'in the window' : 'at present');
  if (periodValues?.current) {
    return createIssue(
      'The earlier period has no value to compare with. The workload may be new; it can be evaluated once both periods have rows.',
    );
  }
  if (periodValues && rowCount === 0)
    return createIssue('Only the earlier period has rows. The workload may have stopped.');
  return createIssue('Rows match, and produce no value: the measure is NULL on all of them, or its denominator is 0.');
}

export const checkMatchingRows: EvidenceRule = (context) => (metricValue) => {
  const { exclusion, isEmpty, value, beyond } = metricValue;
  const isUnverifiedZero = isEmpty && context.empty === 'zero' && !expectsZero(context, metricValue);
  const result = isUnverifiedZero ? verifyZero(context, metricValue) : undefined;
  if (result) return result;
  // If no row matches at all, that is a more specific cause than `min_rows`.
  if (exclusion && (!isEmpty || context.empty)) {
    if (exclusion.isNegligible) return undefined;
    return createIssue(`Nothing could be evaluated: ${exclusion.why}. A longer window may have enough rows.`);
  }
  return value === null && !beyond ? explainMissingValue(context, metricValue) : undefined;
};
