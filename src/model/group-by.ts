/** The groups of `Map.groupBy` without their keys, in the order of their first items. No group is empty. */
export const groupItems = <Item>(
  items: Iterable<Item>,
  keyOf: (item: Item, index: number) => unknown,
): [Item, ...Item[]][] => [...Map.groupBy(items, keyOf).values()] as [Item, ...Item[]][];
