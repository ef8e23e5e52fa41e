import { ensure } from '../../core/policy/once';

/** Gives items with the same key one number, which is the place in `items` of the first of them. */
export class Numbering<Item> {
  readonly items: Item[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(private readonly keyOf: (item: Item) => string) {}

  number(item: Item): number {
    return ensure(this.numbers, this.keyOf(item), () => this.items.push(item) - 1);
  }
}
