// Retention in a studio: plan from a snapshot, then remove or ask, unless something that the plan rests on has changed.
import { HOUR_MS } from '../call/durations';
import { bytesIn, type Chunk } from '../journal/source';
import { Outdated } from '../journal/state';
import type { Policy } from '../policy/policy';
import { newTree } from '../signing/journal-tree';
import { loadPolicy } from '../syntax/load';
import { verifyOwn } from './check';
import {
  type Edit,
  hashInForce,
  hasNewDoubts,
  type JournalStore,
  type OwnSnapshot,
  type Question,
  type SnapshotReader,
  type Stored,
} from './journal-store';
import { cautionsFor, clockMayHaveLeapt, expired, type Plan, planRemoval } from './removal';
import { caughtUp, prunedTree } from './sign';

const MOST_TRIES = 5;

/** Whoever turns retention on has been shown what will go by this clock. Without `keep`, it turns retention off. */
export async function setRetention(store: JournalStore, keep: number | undefined, now: string): Promise<void> {
  const { state } = await store.snapshot();
  await store.commit(state.generation, ({ retention: { last } }) => ({ retention: { keep, last, clockSeen: now } }));
}

/** A quick look, for a person who is choosing `keep`. It reads no line, so the plan may yet have more to ask. */
export async function previewRetention(
  snapshot: OwnSnapshot,
  keep: number,
  now: string,
): Promise<Question | undefined> {
  const parts = partsOf(snapshot);
  const going = expired(parts, keep, now);
  const days = [...new Set(going.map(({ day }) => day))];
  const lastDay = days.at(-1);
  if (lastDay === undefined) return undefined;
  const first = snapshot.state.chain.start.seq;
  const terms = { keep, now, clockSeen: now, policy: await policyOf(snapshot) };
  const removal = { days, first, last: going.findLast(({ last }) => last)?.last ?? first - 1 };
  return { removal, cautions: cautionsFor(lastDay, parts[going.length]?.day, terms) };
}

/** Removes the days that are due, or leaves a question about them. `agreed` is a question that a person said yes to. */
export async function applyRetention(
  store: JournalStore,
  reader: SnapshotReader,
  now: string,
  agreed?: Question,
): Promise<void> {
  for (let tries = 1; ; tries++) {
    const snapshot = await store.snapshot();
    const decide = await planned(snapshot, reader, now, agreed);
    if (!decide) return;
    try {
      await store.commit(snapshot.state.generation, (stored) => {
        if (!stillHolds(stored, snapshot)) throw new Outdated('The journal kept changing. It is tried again later.');
        return decide(stored);
      });
      return;
    } catch (error) {
      if (!(error instanceof Outdated) || tries === MOST_TRIES) throw error;
    }
  }
}

function stillHolds(now: Stored, then: Stored): boolean {
  return (
    JSON.stringify(now.retention) === JSON.stringify(then.retention) &&
    now.state.chain.start.seq === then.state.chain.start.seq &&
    hashInForce(now) === hashInForce(then) &&
    !hasNewDoubts(now, then)
  );
}

async function planned(
  snapshot: OwnSnapshot,
  reader: SnapshotReader,
  now: string,
  answer: Question | undefined,
): Promise<((stored: Stored) => Edit) | undefined> {
  const { keep, clockSeen = now, question: asked, last } = snapshot.retention;
  if (keep === undefined) return undefined;
  // An answer is to the question that is stored, and not to one about another journal or another number of days.
  const agreed = answer && JSON.stringify(answer) === JSON.stringify(asked) ? answer : undefined;
  // The time that was taken for right is stored no more often than hourly.
  const moved = Math.abs(Date.parse(now) - Date.parse(clockSeen)) >= HOUR_MS;
  const seen = moved && !clockMayHaveLeapt(keep, clockSeen, now) ? now : clockSeen;
  const asking = (question?: Question) =>
    question === asked && seen === clockSeen
      ? undefined
      : () => ({ retention: { keep, clockSeen: seen, last, question } });

  const parts = partsOf(snapshot);
  const due = expired(parts, keep, now);
  if (due.length === 0) return asking(undefined);
  const lastDay = asked?.removal.days.at(-1);
  if (!agreed && due.some(({ day }) => day === lastDay)) return asking(asked);

  const plan = await planRemoval(
    {
      chain: snapshot.state.chain,
      parts,
      async *bytes({ blob }) {
        yield { bytes: await bytesIn(blob) };
      },
      verify: () => verifyOwn(snapshot, {}, reader),
    },
    { keep, now, clockSeen, policy: await policyOf(snapshot), lastDay: agreed && lastDay },
  );
  if (!plan) return asking(undefined);
  const { removal, cautions } = plan;
  const isAgreed = cautions.every(({ message }) => agreed?.cautions.some((each) => each.message === message));
  if (!isAgreed) return asking({ removal, cautions });

  const tree = await treeAfter(plan, snapshot, reader);
  return ({ state, notes }) => ({
    remove: plan.going,
    state: { ...state, chain: { ...state.chain, start: plan.chain.start, removed: plan.chain.removed } },
    notes: { tree: { keys: [], ...notes.tree, ...tree } },
    retention: { keep, clockSeen: now, last: { removal, time: now } },
  });
}

/** A chunk with no day is never old. */
const partsOf = ({ chunks }: OwnSnapshot) => chunks.map(({ day = '9999-12-31', ...chunk }) => ({ ...chunk, day }));

async function policyOf(snapshot: OwnSnapshot): Promise<Policy> {
  const text = snapshot.policies?.get(hashInForce(snapshot) ?? '');
  const parsed = text === undefined ? undefined : await loadPolicy(text);
  if (!parsed?.ok)
    throw new Error('No usable policy is in force, so nothing says which days it needs. Save one first.');
  return parsed.policy;
}

/** The tree takes the records in before they go. Where it cannot stand for them, a new one begins at the start. */
async function treeAfter({ chain: { start } }: Plan<Chunk>, snapshot: OwnSnapshot, reader: SnapshotReader) {
  const { tree: whole, unproved } = (await caughtUp(snapshot, reader)).stored;
  const tree = await prunedTree(whole, snapshot.chunks, start.seq);
  return tree ? { tree, unproved } : { tree: newTree(start, whole.signers), unproved: false };
}
