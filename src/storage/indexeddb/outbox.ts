import type { PendingCall } from '../../core/guard/store';
import type { Sealed } from '../../core/journal/seal';
import { type Delivery, QUESTION_SEQ, TEST_SEQ } from './outbox-delivery';
import { announce } from './changes';
import { database, type Writing, writeDurably } from './database';

export type Progress = Pick<Delivery, 'state' | 'attempts' | 'due' | 'note'>;

/** A delivery that has been stored, and so has its id. */
export type Queued = Delivery & { id: number };

/** How many deliveries are kept in each state that is an end. The oldest go first. */
const FINISHED_KEPT = 2000;

const MOST_SHOWN = 20;

const FRESH = { state: 'waiting', attempts: 0, due: 0, note: undefined } as const;

/** What the outbox gets for a record, in the transaction that stores it. */
export function deliveriesOf({ record, line }: Sealed): Delivery[] {
  return record.webhooks.map((webhook) => ({ seq: record.seq, webhook, line, ...FRESH }));
}

/** What the outbox gets for a call that begins to wait, in the transaction that stores it. It goes before any record. */
export function questionDeliveries(
  names: string[],
  { draft: { id, action, decision }, deadline = 0 }: Pick<PendingCall, 'draft' | 'deadline'>,
  link: string,
): Delivery[] {
  const question = { id, action, decision, deadline, link };
  return names.map((webhook) => ({ seq: QUESTION_SEQ, webhook, question, ...FRESH, due: -1 }));
}

/**
 * Ends the messages about questions that can no longer be answered. One that was tried in vain, or whose question timed
 * out first, stays as failed. One that was overtaken by its answer is forgotten.
 */
export async function dropLateQuestions(): Promise<void> {
  const db = await database();
  for (const delivery of await deliveriesFor(QUESTION_SEQ)) {
    const { id, question, state, attempts, note = '' } = delivery;
    if (!question || state === 'sending') continue;
    const timedOut = question.deadline <= Date.now();
    if (!timedOut && (await db.get('pending', question.id))?.stage === 'asking') continue;
    if (state === 'unconfirmed' || (state === 'waiting' && attempts === 0 && !timedOut)) {
      await forgetDelivery(id);
    } else {
      const late = { note: `${note} The question is over, so this is no longer sent.`.trim(), due: Date.now() };
      await storeDelivery({ ...delivery, ...late, state: 'failed', question: undefined });
    }
  }
}

/** A test takes the place of the webhook's last one. */
export function queueTest(webhook: string): Promise<void> {
  return change(async (tx) => {
    await dropTests(tx, webhook);
    await tx.store.add({ seq: TEST_SEQ, webhook, ...FRESH });
  });
}

export function forgetTest(webhook: string): Promise<void> {
  return change((tx) => dropTests(tx, webhook));
}

export async function deliveriesFor(seq: number): Promise<Queued[]> {
  return (await (await database()).getAllFromIndex('outbox', 'seq', seq)) as Queued[];
}

export async function deliveriesUnderWay(): Promise<Queued[]> {
  return (await (await database()).getAllFromIndex('outbox', 'state', 'sending')) as Queued[];
}

export interface Unfinished {
  failed: number;
  waiting: number;
  /** The webhooks that have a message to be tried again. */
  retrying: string[];
  /** The oldest of each kind. */
  shown: Queued[];
}

/** The deliveries that have failed or have yet to end. Tests are left out. */
export async function unfinishedDeliveries(): Promise<Unfinished> {
  const { store } = (await database()).transaction('outbox');
  const tests = await store.index('seq').getAllKeys(TEST_SEQ);
  const shown: Delivery[] = [];
  const count = async (state: Delivery['state']) => {
    const ids = (await store.index('state').getAllKeys(state)).filter((id) => !tests.includes(id));
    const oldest = await Promise.all(ids.slice(0, MOST_SHOWN).map((id) => store.get(id)));
    shown.push(...oldest.filter((delivery) => delivery !== undefined));
    return ids.length;
  };
  const failed = await count('failed');
  const waiting = (await count('sending')) + (await count('waiting'));
  // Only a delivery that has been tried is due at a time of its own.
  const retrying = new Set(
    shown.filter(({ state, due }) => state === 'sending' && due > 0).map(({ webhook }) => webhook),
  );
  let cursor = await store.index('queue').openKeyCursor(IDBKeyRange.bound(['waiting'], ['waiting', []]));
  while (cursor) {
    const [, webhook, due] = cursor.key;
    if (due > 0) retrying.add(webhook);
    cursor = await cursor.continue(['waiting', webhook, due > 0 ? Infinity : 1]);
  }
  return { failed, waiting, retrying: [...retrying].sort(), shown: shown as Queued[] };
}

/** For each webhook, the waiting delivery that is due first. It reads one row a webhook, however many wait. */
export async function firstInLine(): Promise<Queued[]> {
  const index = (await database()).transaction('outbox').store.index('queue');
  const firsts: Queued[] = [];
  let cursor = await index.openCursor(IDBKeyRange.bound(['waiting'], ['waiting', []]));
  while (cursor) {
    firsts.push(cursor.value as Queued);
    cursor = await cursor.continue(['waiting', cursor.value.webhook, Infinity]);
  }
  return firsts.sort((a, b) => a.due - b.due || a.id - b.id);
}

/** Stores how far a delivery has come, unless it is gone. */
export function storeDelivery(delivery: Queued): Promise<void> {
  return change(async (tx) => {
    if ((await tx.store.getKey(delivery.id)) !== undefined) await tx.store.put(delivery);
    await prune(tx, delivery.state);
  });
}

export function forgetDelivery(id: number): Promise<void> {
  return change((tx) => tx.store.delete(id));
}

export function failWaiting(webhook: string, note: string): Promise<void> {
  return change(async (tx) => {
    const waiting = IDBKeyRange.bound(['waiting', webhook], ['waiting', webhook, Infinity]);
    const failed = { state: 'failed', due: Date.now(), note } as const;
    for await (const cursor of tx.store.index('queue').iterate(waiting))
      await cursor.update({ ...cursor.value, ...failed });
    await prune(tx, 'failed');
  });
}

/** Whether a delivery has ended without being known to have arrived, and still has something to say. */
export function canSendAgain({ state, line, question }: Delivery): boolean {
  return (state === 'failed' || state === 'unconfirmed') && (line ?? question) !== undefined;
}

/** Queues one delivery again or, with no id, every one that failed. */
export function sendAgain(id?: number): Promise<void> {
  return change(async (tx) => {
    for await (const cursor of id === undefined ? tx.store.index('state').iterate('failed') : tx.store.iterate(id)) {
      if (canSendAgain(cursor.value)) await cursor.update({ ...cursor.value, ...FRESH });
    }
  });
}

/** Makes a delivery that waits for its next try due at once. */
export function makeDue(id: number): Promise<void> {
  return change(async (tx) => {
    const delivery = await tx.store.get(id);
    if (delivery?.state === 'waiting') await tx.store.put({ ...delivery, due: Math.min(delivery.due, Date.now()) });
  });
}

export function discardFailed(): Promise<void> {
  return change((tx) => prune(tx, 'failed', 0));
}

async function change(work: (tx: Writing<['outbox']>) => Promise<unknown>): Promise<void> {
  await writeDurably(['outbox'], work);
  announce('outbox');
}

async function dropTests(tx: Writing<['outbox']>, webhook: string): Promise<void> {
  for await (const cursor of tx.store.index('seq').iterate(TEST_SEQ)) {
    if (cursor.value.webhook === webhook) await cursor.delete();
  }
}

async function prune(tx: Writing<['outbox']>, state: Delivery['state'], kept = FINISHED_KEPT): Promise<void> {
  if (state === 'waiting' || state === 'sending') return;
  const ids = await tx.store.index('state').getAllKeys(state);
  await Promise.all(ids.slice(0, Math.max(0, ids.length - kept)).map((id) => tx.store.delete(id)));
}
