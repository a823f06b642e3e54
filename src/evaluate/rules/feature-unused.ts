import { getFullTableName, isEventTable } from '../../catalog/tables.ts';
import type { Table } from '../../model/formats/table.ts';
import { RECENT_ACTIVITY_DAYS } from '../../model/plan.ts';
import { type EvaluationContext, getReadableCoverage } from '../context.ts';
import { createTableRule } from './rule.ts';

function isEmpty(context: EvaluationContext, table: Table): boolean {
  const coverage = getReadableCoverage(context, table);
  return isEventTable(table) ? coverage?.earliest === null : coverage?.rows === 0;
}

/** True if billing has rows, and none of them is for the table's feature. */
function isUnbilled(context: EvaluationContext, { billed_when: when }: Table): boolean {
  const usage = when === undefined ? undefined : context.requestQuery({ kind: 'billed', when });
  if (usage?.status !== 'loaded') return false;
  return usage.groups.length > 0 && usage.groups.every(({ key }) => key[0]?.label === 'false');
}

/**
 * An account without pipelines must be able to use the whole library, so checks of an unused feature neither pass nor
 * block.
 */
export const checkFeatureUsed = createTableRule((context) => {
  const table =
    context.thresholds.isFromGlob &&
    context.planned.tables.find((candidate) => isEmpty(context, candidate) && isUnbilled(context, candidate));
  if (!table) return undefined;
  return {
    reason: isEventTable(table) ? 'history_too_short' : 'not_visible',
    message: `${getFullTableName(table, context.runContext.target)} is empty, and the last ${RECENT_ACTIVITY_DAYS} days' bill has no usage of that kind. The account does not seem to use the feature, so this does not block. To stop seeing it, list the check under exclude.`,
    isExpected: true,
  };
});
