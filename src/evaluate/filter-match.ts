import { resolveTagValue } from '../cost/tags.ts';
import type { ValueTest } from '../model/check.ts';
import { findViolatedBound, getBounds } from '../model/conditions.ts';
import { Exact } from '../model/decimal.ts';
import { compileLikePattern } from '../model/like-pattern.ts';
import { type DimensionValue, getMatchableValues, normalizeMatchValue } from './group-key.ts';

/** Evaluates a test of a check's `where` on a value that no row has, as its SQL predicate would. */
export function matchesTest(value: DimensionValue, test: ValueTest): boolean {
  const candidates = getMatchableValues(value);
  const isTag = value.field.dimension.map !== undefined;
  switch (test.kind) {
    case 'one_of':
      return test.values.some((expected) =>
        candidates.includes(expected && isTag ? resolveTagValue(value.field.tagRule, expected) : expected),
      );
    case 'like':
      return test.patterns
        .map((pattern) => compileLikePattern(normalizeMatchValue(value.field, pattern) as string))
        .some((expression) => candidates.some((text) => text !== null && expression.test(text)));
    case 'compare': {
      const id = value.ids.at(-1);
      return Boolean(id && !findViolatedBound(Exact(id), getBounds({ [test.comparator]: test.value })));
    }
    case 'not':
      return !test.tests.every((inner) => matchesTest(value, inner));
  }
}
