import { normalizeTag } from '../../cost/tags.ts';
import { findNearest } from '../../diagnostics/suggest.ts';
import { KEY_SEPARATOR, type ValueReference } from '../../model/value-reference.ts';
import type { EvaluationContext } from '../context.ts';
import { getRawLabel, markIfPersonal } from '../group-key.ts';
import { getRecentScope, type LookupScope, requestLookup } from '../value-lookup.ts';
import type { ValueSuggestion } from './rule.ts';

const MAX_LISTED_VALUES = 12;

/** Undefined unless the lookup has returned a row. */
function listValues(context: EvaluationContext, scope: LookupScope, select: 'values' | 'keys'): string[] | undefined {
  const state = requestLookup(context, scope, select);
  if (state.status !== 'loaded' || state.groups.length === 0) return undefined;
  return state.groups.flatMap(({ key }) => key.flatMap((value) => getRawLabel(value) ?? []));
}

function selectSuggestions(dimension: string, input: string, candidates: readonly string[]): ValueSuggestion[] {
  const values = new Set(candidates);
  if (values.has(input)) return [];
  const nearest = findNearest(input, values, 3);
  if (nearest.length > 0) return [{ dimension, kind: 'nearest', values: nearest }];
  return values.size > MAX_LISTED_VALUES ? [] : [{ dimension, kind: 'all', values: [...values].sort() }];
}

function suggestTagKeys(context: EvaluationContext, scope: LookupScope): ValueSuggestion[] {
  const keys = listValues(context, scope, 'keys')?.flatMap((keySet) => keySet.split(KEY_SEPARATOR).filter(Boolean));
  const input = normalizeTag(scope.dimension.slice(scope.dimension.indexOf('.') + 1));
  return keys ? selectSuggestions('tag key', input, keys.map(normalizeTag)) : [];
}

/** The values in `scope` that a reference may be a typo of. Empty if its value exists, or if nothing is similar. */
export function suggestValues(
  context: EvaluationContext,
  reference: ValueReference,
  scope = getRecentScope(context, reference),
): ValueSuggestion[] {
  const { field, value } = reference;
  if (value === undefined) return suggestTagKeys(context, scope);
  const isTag = field.dimension.map !== undefined;
  const documented = field.dimension.values ?? field.dimension.known;
  const observed = listValues(context, scope, 'values');
  if (!observed && !documented) return [];
  const candidates = [...(observed ?? []), ...(documented ?? [])];
  const suggestions = selectSuggestions(field.name, isTag ? normalizeTag(value) : value, candidates).map(
    (suggestion) => ({ ...suggestion, values: suggestion.values.map((name) => markIfPersonal(field, name)) }),
  );
  return isTag && candidates.length === 0 ? [...suggestions, ...suggestTagKeys(context, scope)] : suggestions;
}

/** One sentence per suggestion, each with a leading space. */
export const formatValueSuggestions = (suggestions: readonly ValueSuggestion[]): string =>
  suggestions
    .map(({ dimension, kind, values }) =>
      values.length === 0
        ? ` No row has any ${dimension}.`
        : ` ${kind === 'nearest' ? 'Nearest values' : 'Values'} of ${dimension}: ${values.join(', ')}.`,
    )
    .join('');
