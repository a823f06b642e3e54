import type { ValueTest } from '../../model/check.ts';
import type { Field } from '../../model/plan.ts';
import type { ValueReference } from '../../model/value-reference.ts';
import type { EvaluationContext } from '../context.ts';
import type { DimensionValue } from '../group-key.ts';
import { getRawLabel } from '../group-key.ts';

/** A value or a pattern in a filter or a listed group. */
export type Reference = ValueReference & { readonly value: string };

function createReferences({ metricPlan }: EvaluationContext, field: Field, test: ValueTest): Reference[] {
  if (!metricPlan || field.timeGrain) return [];
  const members = test.kind === 'one_of' ? test.values : test.kind === 'like' ? test.patterns : [];
  const { source } = metricPlan.source;
  return members.flatMap((value) => (value === null ? [] : { source, field, value, isPattern: test.kind === 'like' }));
}

export const collectKeyReferences = (context: EvaluationContext, key: readonly DimensionValue[]): Reference[] =>
  key.flatMap((part) => createReferences(context, part.field, { kind: 'one_of', values: [getRawLabel(part)] }));

/** The references in the check's filter, followed by those in a listed group's `key`. */
export const collectReferences = (context: EvaluationContext, key: readonly DimensionValue[] = []): Reference[] => [
  ...(context.metricPlan?.where ?? []).flatMap(({ field, tests }) =>
    tests.flatMap((test) => createReferences(context, field, test)),
  ),
  ...collectKeyReferences(context, key),
];
