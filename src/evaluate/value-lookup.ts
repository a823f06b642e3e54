import { findJoinedMap, getInventory, getSource, getSourceInputs } from '../catalog/sources.ts';
import { getRetention, isEventTable } from '../catalog/tables.ts';
import type { ValueTest } from '../model/check.ts';
import type { Table } from '../model/formats/table.ts';
import { compileLikePattern } from '../model/like-pattern.ts';
import { getRecentInterval, RECENT_ACTIVITY_DAYS } from '../model/plan.ts';
import { DAY, type Interval } from '../model/time.ts';
import type { LookupRequest, ValueReference } from '../model/value-reference.ts';
import { type EvaluationContext, getReadableCoverage, type QueryState } from './context.ts';

/** The rows that a lookup reads. */
export type LookupScope = Omit<LookupRequest, 'kind' | 'select'>;

/** `unlisted`: no row and no inventory has the value. `unverified`: no row that could be read has it. */
export type ReferenceStatus = 'known' | 'unlisted' | 'unverified' | 'pending';

export const requestLookup = (
  context: EvaluationContext,
  scope: LookupScope,
  select: LookupRequest['select'],
): QueryState => context.requestQuery({ kind: 'lookup', ...scope, select });

function createScope({ planned, runContext, metricPlan }: EvaluationContext, name: string, dimension: string) {
  const { catalog, asOf } = runContext;
  const isWindowed = getSource(catalog, name).time !== undefined || getSourceInputs(catalog, name).windowed;
  const defaultInterval = isWindowed ? { from: asOf - RECENT_ACTIVITY_DAYS * DAY, to: asOf } : undefined;
  return {
    source: name,
    dimension,
    params: metricPlan?.source.source === name ? metricPlan.params : {},
    interval: planned.time ? getRecentInterval(planned.time) : defaultInterval,
  };
}

/** The source's rows in the check's window and the 60 days before it. */
export const getRecentScope = (context: EvaluationContext, { source, field }: ValueReference): LookupScope =>
  createScope(context, source, field.name);

/** The recent rows of the check's own catalog, which a warehouse searches much faster than the whole metastore. */
function getNamespaceScope(context: EvaluationContext, reference: ValueReference): LookupScope | undefined {
  const { metricPlan, runContext } = context;
  if (runContext.target.type !== 'databricks' || metricPlan?.source.source !== reference.source) return undefined;
  const where = metricPlan.where.filter(({ field }) => field.dimension.pushdown && field.name !== reference.field.name);
  return where.length > 0 ? { ...getRecentScope(context, reference), where } : undefined;
}

/** The source that lists the dimension's objects, or the objects that carry its tags. */
export function getInventoryScope(context: EvaluationContext, reference: ValueReference): LookupScope | undefined {
  const { catalog } = context.runContext;
  const { dimension } = reference.field;
  if (dimension.inventory) {
    const inventory = getInventory(catalog, dimension);
    return { ...createScope(context, inventory.source.source, inventory.dimension), params: {} };
  }
  if (!findJoinedMap(getSource(catalog, reference.source), dimension)) return undefined;
  return { ...getRecentScope(context, reference), isJoinedSource: true, params: {} };
}

/** The time of the first row of `table`, or the start of its retention if it was not probed. */
function getHistoryStart(context: EvaluationContext, table: Table): number {
  const { asOf, target } = context.runContext;
  const coverage = getReadableCoverage(context, table);
  return coverage ? (coverage.earliest ?? asOf) : asOf - (Number(getRetention(table, target)) || 0) * DAY;
}

/** All retained rows of the source. Undefined if the recent scope already covers them. */
function getRetainedScope(context: EvaluationContext, reference: ValueReference): LookupScope | undefined {
  const { catalog, asOf } = context.runContext;
  const recent = getRecentScope(context, reference);
  const tables = getSourceInputs(catalog, reference.source).tables.filter(isEventTable);
  if (!recent.interval || tables.length === 0) return undefined;
  const interval: Interval = { from: Math.min(...tables.map((table) => getHistoryStart(context, table))), to: asOf };
  const isCovered = interval.from >= recent.interval.from && interval.to <= recent.interval.to;
  return isCovered || interval.from >= interval.to ? undefined : { ...recent, interval };
}

export function toValueTest({ value: input, isPattern, ignoresCase }: ValueReference): ValueTest {
  const value = ignoresCase ? input?.toLowerCase() : input;
  if (value === undefined) return { kind: 'not', tests: [{ kind: 'one_of', values: [null] }] };
  return isPattern ? { kind: 'like', patterns: [value] } : { kind: 'one_of', values: [value] };
}

/** Numbers and booleans are validated by the planner, and need not occur in any row. */
function isDocumented({ field: { dimension }, value, isPattern, ignoresCase, rows }: ValueReference): boolean {
  if ((dimension.type ?? 'string') !== 'string') return true;
  const documented = dimension.values ?? dimension.known;
  if (!documented || value === undefined || rows) return false;
  const foldCase = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const names = documented.map(foldCase);
  return isPattern
    ? names.some((name) => compileLikePattern(foldCase(value)).test(name))
    : names.includes(foldCase(value));
}

/** Searches the catalog, recent rows, the inventory and all retained rows, in that order, until one has the value. */
function searchReference(context: EvaluationContext, reference: ValueReference): ReferenceStatus {
  if (isDocumented(reference)) return 'known';
  const {
    field: { dimension },
    rows,
    ignoresCase,
  } = reference;
  let isUnreadable =
    dimension.inventory !== undefined &&
    context.observations.unavailableTables.includes(getInventory(context.runContext.catalog, dimension).table);
  for (const getScope of [getNamespaceScope, getRecentScope, getInventoryScope, getRetainedScope]) {
    const scope = getScope(context, reference);
    const state = scope && requestLookup(context, { ...scope, rows, ignoresCase }, toValueTest(reference));
    if (state?.status === 'pending') return 'pending';
    if (state?.status === 'loaded' && state.groups.length > 0) return 'known';
    isUnreadable ||= state?.status === 'failed';
  }
  return isUnreadable ? 'unverified' : 'unlisted';
}

const STATUS_PRECEDENCE = ['known', 'pending', 'unverified'] as const;

export function getReferenceStatus(context: EvaluationContext, reference: ValueReference): ReferenceStatus {
  const statuses = [reference, ...(reference.alternatives ?? [])].map((candidate) =>
    searchReference(context, candidate),
  );
  return STATUS_PRECEDENCE.find((status) => statuses.includes(status)) ?? 'unlisted';
}
