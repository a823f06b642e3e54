import { pairItems } from '../../../bundle/diff.ts';
import type { PlannedCheck } from '../../../model/plan.ts';
import { buildExecutionPlan } from '../../../runtime/execution-plan.ts';
import type { ProjectPlan } from '../../../runtime/planning.ts';

/** A check on both sides. If nothing that affects its result changed, `base` and `head` are the same object. */
export interface CheckPair {
  readonly base?: PlannedCheck;
  readonly head?: PlannedCheck;
}

/** Equal for two checks that are evaluated alike, given equal query results. It omits the id and descriptive keys. */
function getEvaluationKey({
  spec,
  definition,
  thresholds,
  time,
  unit,
  queryPlan,
  requiredTables,
}: PlannedCheck): string {
  return JSON.stringify([
    definition,
    thresholds,
    time,
    unit,
    spec.severity,
    spec.paths,
    queryPlan.kind === 'metric' && queryPlan.metric,
    requiredTables.map(({ table }) => table),
  ]);
}

/** The pairs whose two sides compile to the same SQL, whatever settings and sources their projects have. */
function findEqualQueries(pairs: readonly Required<CheckPair>[], base: ProjectPlan, head: ProjectPlan) {
  if (base.context === head.context) return pairs;
  const { entries, aggregates } = buildExecutionPlan(
    pairs.flatMap((pair) => [
      { planned: pair.base, context: base.context },
      { planned: pair.head, context: head.context },
    ]),
  );
  const listStatements = (index: number) => [
    entries[index]?.customSql,
    ...(entries[index]?.queries ?? []).map(({ query }) => aggregates.representatives.get(query)),
  ];
  return pairs.filter((_, index) => {
    const [before, after] = [listStatements(2 * index), listStatements(2 * index + 1)];
    return before.length === after.length && before.every((statement, position) => statement === after[position]);
  });
}

/** Pairs the checks of both sides by id. A check that was only renamed is paired by its definition. */
export function pairChecks(base: ProjectPlan, head: ProjectPlan): CheckPair[] {
  const pairs: CheckPair[] = pairItems(base.checks, head.checks, ({ spec }) => spec.id, getEvaluationKey);
  const candidates = pairs.filter(
    (pair): pair is Required<CheckPair> =>
      pair.base !== undefined &&
      pair.head !== undefined &&
      pair.base !== pair.head &&
      pair.base.spec.id === pair.head.spec.id &&
      getEvaluationKey(pair.base) === getEvaluationKey(pair.head),
  );
  const unchanged = new Set<CheckPair>(findEqualQueries(candidates, base, head));
  return pairs.map((pair) => (unchanged.has(pair) ? { base: pair.head, head: pair.head } : pair));
}
