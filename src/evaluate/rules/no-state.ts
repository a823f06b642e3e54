import { getFullTableName } from '../../catalog/tables.ts';
import { formatReadableTime } from '../../model/time.ts';
import { type EvaluationContext, getReadableCoverage } from '../context.ts';
import { markIfPersonal } from '../group-key.ts';
import { getRecentScope, requestLookup, toValueTest } from '../value-lookup.ts';
import { collectReferences, type Reference } from './references.ts';
import type { EvidenceRule } from './rule.ts';

const requestRows = (context: EvaluationContext, reference: Reference) =>
  reference.field.dimension.inventory
    ? requestLookup(context, getRecentScope(context, reference), toValueTest(reference))
    : undefined;

/** In a table of latest states, an object without a row has an unknown state. */
export const checkStateRecorded: EvidenceRule = (context) => {
  const { planned, metricPlan: queryPlan, runContext } = context;
  const [table] = planned.tables;
  const { time } = planned;
  if (!queryPlan?.source.lookback || !table || !time) return () => undefined;
  const name = getFullTableName(table, runContext.target);
  const latest = getReadableCoverage(context, table)?.latest;
  const createIssue = (message: string) => ({ reason: 'no_matching_rows', message }) as const;
  return ({ isEmpty, key }) => {
    if (latest && latest < time.current.from) {
      return createIssue(
        `The last row of ${name} is from ${formatReadableTime(latest)}, before the window, so no present state is known. Whatever writes it may have been turned off.`,
      );
    }
    const references = isEmpty ? collectReferences(context, key) : [];
    const states = references.map((reference) => requestRows(context, reference));
    if (states.some((state) => state?.status === 'pending')) return 'pending';
    const missing = references.find((_, index) => {
      const state = states[index];
      return state?.status === 'loaded' ? state.groups.length === 0 : state !== undefined;
    });
    if (!missing) return undefined;
    return createIssue(
      `${name} has no recent row for the ${missing.field.name} ${markIfPersonal(missing.field, missing.value)}, so its state is not known. It may not be monitored.`,
    );
  };
};
