import { coalesced } from '../../../storage/indexeddb/changes';

/** Gives a function that takes one item. Those that come within `pauseMs` of a write share the next. */
export function inBatches<Item>(write: (items: Item[]) => Promise<void>, pauseMs: number): (item: Item) => void {
  const items: Item[] = [];
  const run = coalesced(() => write(items.splice(0)), pauseMs);
  return (item) => {
    items.push(item);
    run();
  };
}
