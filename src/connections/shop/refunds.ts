import { database, type Schema } from '../../storage/indexeddb/database';

type Refunds = Schema['shop']['value'];

/** The changes that will share the next transaction. */
let batch: { changes: [order: string, apply: (refunds: Refunds) => void][]; stored: Promise<void> } | undefined;

/** Lets `change` add to an order's refunds, and resolves once that is stored. Changes made at once go in their order. */
export async function changeRefunds<Result>(order: string, change: (refunds: Refunds) => Result): Promise<Result> {
  const { changes, stored } = (batch ??= { changes: [], stored: Promise.resolve().then(store) });
  const result = new Promise<Result>((resolve) => changes.push([order, (refunds) => resolve(change(refunds))]));
  await stored;
  return result;
}

async function store(): Promise<void> {
  const byOrder = Map.groupBy(batch?.changes ?? [], ([order]) => order);
  batch = undefined;
  const tx = (await database()).transaction('shop', 'readwrite');
  const written = Array.from(byOrder, async ([order, changes]) => {
    const refunds = (await tx.store.get(order)) ?? [];
    for (const [, apply] of changes) apply(refunds);
    await tx.store.put(refunds, order);
  });
  await Promise.all([...written, tx.done]);
}
