import { normalizeTag } from '../cost/tags.ts';
import type { GroupMatch } from '../model/check.ts';
import { type DimensionValue, getMatchableValues, matchesGroup } from './group-key.ts';

/** Normalised for every dimension, since an entry has no field. `matchesGroup` then compares exactly. */
const getIndexKey = ([dimension, value]: readonly (string | null)[]) =>
  JSON.stringify([dimension, value && normalizeTag(value)]);

/** Creates an indexed lookup of the entries that match a group key, most specific first. */
export function createGroupMatcher<Entry extends { readonly match: GroupMatch }>(entries: readonly Entry[]) {
  const byFirstValue = Map.groupBy(entries, ({ match }) => getIndexKey(Object.entries(match)[0] ?? []));
  const order = new Map(entries.map((entry, index) => [entry, index]));

  const countDimensions = ({ match }: Entry) => Object.keys(match).length;
  return (key: readonly DimensionValue[]): Entry[] =>
    entries.length === 0
      ? []
      : [
          [],
          ...key.flatMap((dimensionValue) =>
            getMatchableValues(dimensionValue).map((value) => [dimensionValue.field.name, value]),
          ),
        ]
          .flatMap((pair) => byFirstValue.get(getIndexKey(pair)) ?? [])
          .filter(({ match }) => matchesGroup(key, match))
          .sort(
            (a, b) => countDimensions(b) - countDimensions(a) || (order.get(a) as number) - (order.get(b) as number),
          );
}
