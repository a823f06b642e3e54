import { findUsedJoins, getJoinTables, getSource, getSourceInputs } from '../../catalog/sources.ts';
import { getFullTableName, getSchemaName } from '../../catalog/tables.ts';
import type { Table } from '../../model/formats/table.ts';
import type { ValueReference } from '../../model/value-reference.ts';
import type { EvaluationContext } from '../context.ts';
import { getRawLabel, markIfPersonal, matchesGroup } from '../group-key.ts';
import { getReferenceStatus } from '../value-lookup.ts';
import { formatValueSuggestions, suggestValues } from './nearest-values.ts';
import { collectKeyReferences } from './references.ts';
import type { EvidenceIssue, EvidenceRule, RuleResult } from './rule.ts';
import { createUnknownObjectIssue, type UnknownStatus } from './unknown-object.ts';

/** True if the check's own result has the value, which saves a lookup. */
function isInResult(context: EvaluationContext, { source, field, value, isImpliedByFilter }: ValueReference): boolean {
  if (context.metricPlan?.source.source !== source) return false;
  const current = context.requestQuery({ kind: 'current' });
  if (current.status !== 'loaded') return false;
  return current.groups.some(({ key }) =>
    value === undefined
      ? key.some((part) => part.field.name === field.name && getRawLabel(part) !== null)
      : isImpliedByFilter || matchesGroup(key, { [field.name]: value }),
  );
}

/** The catalogs in which `reference` was looked up, if its value may occur in others. */
function getSearchedCatalogs({ observations, runContext: { catalog } }: EvaluationContext, reference: ValueReference) {
  const source = getSource(catalog, reference.source);
  const joins = findUsedJoins(
    source,
    reference.field.keys.map(({ sql }) => sql),
  );
  const tables = [...getSourceInputs(catalog, source.source).tables, ...getJoinTables(catalog, source, joins)];
  return tables.some((table) => getSchemaName(table) === 'information_schema') ? observations.catalogs : undefined;
}

function createIssue(context: EvaluationContext, reference: ValueReference, status: UnknownStatus): EvidenceIssue {
  const { source, field, value, isPattern } = reference;
  if (field.dimension.inventory) return createUnknownObjectIssue(context, reference, status);
  const { catalog, target } = context.runContext;
  const table = getFullTableName(getSourceInputs(catalog, source).tables[0] as Table, target);
  const operator = isPattern && value?.includes('%') ? 'like' : '=';
  const subject =
    value === undefined ? `a value for ${field.name}` : `${field.name} ${operator} ${markIfPersonal(field, value)}`;
  const suggestions = suggestValues(context, reference);
  const advice = context.planned.thresholds ? ' If it is correct, list no_matching_rows under accept_incomplete.' : '';
  const caseNote = reference.rows ? ' In SQL, the letter case of a tag and of its key must match.' : '';
  const catalogs = getSearchedCatalogs(context, reference);
  const observation = catalogs
    ? `No row of ${table} in ${catalogs.join(', ')} has ${subject}. It may be misspelt, or occur only in other catalogs, which were not read.`
    : `No retained row of ${table} has ${subject}, so it may be misspelt.`;
  const message =
    status === 'unlisted'
      ? `${observation}${formatValueSuggestions(suggestions)}${caseNote}${advice}`
      : `No row of ${table} was found with ${subject}, and the query that verifies it failed.${formatValueSuggestions(suggestions)}`;
  // A typo can hide a breach only if the intended value occurs in these catalogs, and it is then among the nearest.
  const isExpected = catalogs && status === 'unlisted' && suggestions.every(({ kind }) => kind !== 'nearest');
  return { reason: 'no_matching_rows', message, suggestions, isExpected };
}

/** An issue for one of `references` that is in neither the catalog, an inventory nor any retained row. It blocks if any does. */
export function verifyValues(context: EvaluationContext, references: readonly ValueReference[]): RuleResult {
  const unverified = references.filter((reference) => !isInResult(context, reference));
  // Every reference is looked up at once, so that the lookups share a statement.
  const statuses = unverified.map((reference) => getReferenceStatus(context, reference));
  if (statuses.includes('pending')) return 'pending';
  let issue: EvidenceIssue | undefined;
  for (const [index, reference] of unverified.entries()) {
    if (statuses[index] !== 'known') issue = createIssue(context, reference, statuses[index] as UnknownStatus);
    if (issue && !issue.isExpected) break;
  }
  if (!issue) return undefined;
  // A library check may accept an empty result. That does not extend to the values that the user added.
  const isNeverAccepted = context.thresholds.isAcceptanceFromLibrary;
  return { ...issue, isNeverAccepted };
}

/** Verifies the measurement's `valueReferences`, and the key of each listed group that has no rows. */
export const checkValuesKnown: EvidenceRule = (context) => {
  const { valueReferences } = context.planned;
  let checkResult: { readonly issue: RuleResult } | undefined;
  return ({ isEmpty, key }, violatedBound) => {
    // An unknown value never makes a breach inconclusive. It is a caveat where more rows could only add to the breach.
    if (!valueReferences || (violatedBound && !(context.isLowerBound && violatedBound.side === 'upper')))
      return undefined;
    checkResult ??= { issue: verifyValues(context, valueReferences) };
    const keyIssue = isEmpty ? verifyValues(context, collectKeyReferences(context, key)) : undefined;
    return checkResult.issue ?? keyIssue;
  };
};
