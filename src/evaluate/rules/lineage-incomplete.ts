import { getFullTableName } from '../../catalog/tables.ts';
import { getReadableCoverage } from '../context.ts';
import { createTableRule, type EvidenceIssue, type EvidenceRule } from './rule.ts';

const createIssue = (observation: string): EvidenceIssue => ({
  reason: 'lineage_incomplete',
  message: `${observation} Lineage holds only the reads and writes that could be inferred, so its absence does not show that there were none. Confirm it in the audit log (lakegate access TABLE), or list lineage_incomplete under accept_incomplete.`,
});

export const checkLineagePresent = createTableRule((context) => {
  const table = context.planned.tables.find(
    (candidate) => candidate.subset && getReadableCoverage(context, candidate)?.earliest === null,
  );
  return table && context.isSubset
    ? createIssue(`No rows are visible in ${getFullTableName(table, context.runContext.target)}.`)
    : undefined;
});

export const checkLineageComplete: EvidenceRule =
  ({ isSubset }) =>
  ({ isEmpty }, violatedBound) => {
    if (!isSubset) return undefined;
    if (isEmpty) return createIssue('No lineage was recorded for this in the window.');
    return violatedBound?.side === 'lower'
      ? createIssue('The recorded lineage falls short of the lower limit.')
      : undefined;
  };
