import { getInventory, getSourceInputs } from '../../catalog/sources.ts';
import { getFullTableName } from '../../catalog/tables.ts';
import type { Table } from '../../model/formats/table.ts';
import type { ValueReference } from '../../model/value-reference.ts';
import type { EvaluationContext } from '../context.ts';
import { markIfPersonal } from '../group-key.ts';
import type { SelectedValue } from '../metric-value.ts';
import { getInventoryScope, getReferenceStatus, type ReferenceStatus } from '../value-lookup.ts';
import { formatValueSuggestions, suggestValues } from './nearest-values.ts';
import { collectReferences, type Reference } from './references.ts';
import type { EvidenceIssue, EvidenceRule } from './rule.ts';

export type UnknownStatus = Extract<ReferenceStatus, 'unlisted' | 'unverified'>;

export const expectsZero = ({ planned }: EvaluationContext, { limits: { expect } }: SelectedValue): boolean =>
  !planned.spec.compare && (expect.equals === '0' || expect.at_most === '0');

const getInventoryTable = ({ runContext }: EvaluationContext, { field }: ValueReference): Table =>
  getInventory(runContext.catalog, field.dimension).table;

/** "No job is named tmp%" searches the inventory itself, so an empty result is the expected one. */
const isInventorySearch = (context: EvaluationContext, reference: Reference): boolean =>
  reference.isPattern === true && getInventoryTable(context, reference) === context.planned.tables[0];

function getReferencesOfEmptyValue(context: EvaluationContext, metricValue: SelectedValue): Reference[] {
  const isCount = context.planned.unit === 'count' || context.empty === 'none_recorded';
  const needsVerification = isCount || (context.empty && expectsZero(context, metricValue));
  return needsVerification ? collectReferences(context, metricValue.key) : [];
}

/**
 * The rows of a zero or an age may all belong to another object: another member of the filter's list, or the schema
 * that contains the object. A misspelt reference would then go undetected.
 */
function getReferencesOfNonEmptyValue(
  context: EvaluationContext,
  { value }: SelectedValue,
  status: UnknownStatus,
): Reference[] {
  const { planned, metricPlan } = context;
  const isCount = planned.unit === 'count';
  if (!planned.thresholds || !(isCount || metricPlan?.metric.age)) return [];
  const references = collectReferences(context);
  const isListMember = (reference: Reference) =>
    references.some((other) => other !== reference && other.field === reference.field);
  const appliesToEachMember = !isCount || value?.eq(0);
  return references.filter(
    (reference) =>
      (appliesToEachMember && isListMember(reference)) || (status === 'unlisted' && reference.field.dimension.inherits),
  );
}

export function createUnknownObjectIssue(
  context: EvaluationContext,
  reference: ValueReference,
  status: UnknownStatus,
): EvidenceIssue {
  const { source, field, value = '', isPattern } = reference;
  const { catalog, target } = context.runContext;
  const [mainTable, inventory] = [
    getSourceInputs(catalog, source).tables[0],
    getInventoryTable(context, reference),
  ].map((table) => getFullTableName(table as Table, target));
  const subject = `No ${field.name}${isPattern ? ' like' : ''} ${markIfPersonal(field, value)}`;
  const inventoryClause = status === 'unlisted' ? ` or ${inventory}` : `, and ${inventory} could not be read`;
  const suggestions = suggestValues(
    context,
    reference,
    status === 'unlisted' ? getInventoryScope(context, reference) : undefined,
  );
  return {
    reason: 'unknown_object',
    message: `${subject} is found in ${mainTable}${mainTable === inventory ? '' : inventoryClause}, so the value does not cover it. It may be misspelt, in another region, or hidden from this identity.${formatValueSuggestions(suggestions)}`,
    suggestions,
  };
}

const createObjectRule =
  (status: UnknownStatus): EvidenceRule =>
  (context) =>
  (metricValue, violatedBound) => {
    if (violatedBound && !metricValue.isEmpty) return undefined;
    const references = (
      metricValue.isEmpty
        ? getReferencesOfEmptyValue(context, metricValue)
        : getReferencesOfNonEmptyValue(context, metricValue, status)
    ).filter((reference) => reference.field.dimension.inventory && !isInventorySearch(context, reference));
    // Every reference is looked up at once, so that the lookups share a statement.
    const statuses = references.map((reference) => getReferenceStatus(context, reference));
    const unknown = references[statuses.indexOf(status)];
    if (unknown) return createUnknownObjectIssue(context, unknown, status);
    return statuses.includes('pending') ? 'pending' : undefined;
  };

export const checkObjectListed = createObjectRule('unlisted');

export const checkObjectObserved = createObjectRule('unverified');
