export const sumOf = <Item>(items: Item[], count: (item: Item) => number | undefined): number =>
  items.reduce((sum, item) => sum + (count(item) ?? 0), 0);
