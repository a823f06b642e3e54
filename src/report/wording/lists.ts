import { formatInteger } from './status.ts';

/** Formats the first `maxCount` items, and appends a count of the rest. */
export function formatFirstItems<Item>(
  items: readonly Item[],
  maxCount: number,
  describe: (item: Item) => string,
): string[] {
  const shown = items.slice(0, maxCount).map(describe);
  return items.length > maxCount ? [...shown, `and ${formatInteger(items.length - maxCount)} more`] : shown;
}

export const filterPresent = (texts: readonly (string | false | null | undefined)[]): string[] =>
  texts.filter((text): text is string => Boolean(text));

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
