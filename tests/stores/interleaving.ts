// Two tabs do all that can be done to a journal, with the product's own code. Each stops before every read and write of
// storage, and a seed says who goes on next. `interleave` gives the promises that were broken, and what was done.
import { Guard } from '../../src/core/guard/guard';
import { dayOf } from '../../src/core/journal/chain';
import { recordsIn } from '../../src/core/journal/lines';
import { bytesIn } from '../../src/core/journal/source';
import { Outdated } from '../../src/core/journal/state';
import { verifyJournal } from '../../src/core/journal/verify-journal';
import { recordCheck, verifyOwn } from '../../src/core/keeping/check';
import { firstKeptDay } from '../../src/core/keeping/removal';
import { Refused, restoreJournal, startNewJournal } from '../../src/core/keeping/replace';
import { applyRetention, setRetention } from '../../src/core/keeping/retention';
import { signJournal } from '../../src/core/keeping/sign';
import { RunSecrets } from '../../src/core/mask/run-secrets';
import { parseOrThrow } from '../../src/core/syntax/parse';
import { readerOnThisThread } from '../../src/journal/check/chain-check';
import { webDigest } from '../../src/journal/check/web-digest';
import { explainDecision } from '../../src/policy/explain/explain';
import { datedJournal, daysAgo } from '../dated-journal';
import { chunkOf } from './memory-journal';

const DAY_MS = 86_400_000;
const KEEP = 7;
const BUDGET = parseOrThrow('policy budget\nblock pay when count(pay in 1h) >= 2\nallow *\n');
const LONG_WINDOW = parseOrThrow('policy long\nblock other when count(other in 90d) > 9\nallow *\n');
const reader = readerOnThisThread(webDigest);

async function oldJournal(padding) {
  const days = [20, 9, 6, 1].map(daysAgo);
  const { lines, chain, policyHash } = await datedJournal(days, { perDay: 1, padding });
  const sealed = lines.map((line) => ({ line: line.trimEnd(), record: JSON.parse(line) }));
  const chunks = days.map((day, at) => chunkOf(day, [sealed[at]]));
  return { chunks, chain, policies: new Map([[policyHash, 'allow *\n']]), underWay: [] };
}
const [GENUINE, REWRITTEN] = [await oldJournal(''), await oldJournal('forged')];

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

async function recordsOf({ chunks }) {
  return (await Promise.all(chunks.map(async ({ blob }) => [...recordsIn(await bytesIn(blob))]))).flat();
}

/**
 * `place` has `journal`, `open()` for a tab's `Store`, `putInForce`, `importCall`, `prepare` for chunks to restore, and
 * `settled`, which resolves when every task waits. Without `locks`, the tabs' guards take none.
 */
export async function interleave(place, seed, { locks = true, steps = 14 } = {}) {
  const random = randomFrom(seed);
  const [broken, done] = [[], new Set()];
  const gates = [];
  const gate = () => new Promise((go) => gates.push(go));
  let now = Date.parse(`${daysAgo(0)}T12:00:00Z`);
  const time = () => new Date(now).toISOString();

  /** What the tabs were told is stored, and what they were told would go, by generation. */
  const acknowledged = [];
  const mayGo = new Set();
  /** The generations that were found broken. Only a removal that a person agreed to takes one off. */
  const foundBroken = new Set();
  const agreedIn = new Set();
  const acknowledge = (generation, records) => acknowledged.push(...records.map((record) => ({ generation, record })));

  function journalOf({ agreed = false } = {}) {
    const { journal } = place;
    return {
      signingKey: () => journal.signingKey(),
      snapshot: () => gate().then(() => journal.snapshot()),
      async commit(generation, decide) {
        await gate();
        let seen;
        await journal.commit(generation, (stored) => (seen = { stored, edit: decide(stored) }).edit);
        if (seen.edit.remove) judgeRemoval(seen.stored, seen.edit, agreed);
      },
    };
  }

  function judgeRemoval({ state: { generation }, retention, versions }, edit, agreed) {
    const { removal, time: at } = edit.retention.last;
    done.add(agreed ? 'agreed removal' : 'removal');
    if (retention.keep !== KEEP) broken.push('days went while retention was off');
    if (!agreed && versions.at(-1).hash === longWindowHash) broken.push('days that the policy needs went unasked');
    if (!agreed && foundBroken.has(generation) && !agreedIn.has(generation)) broken.push('evidence went unasked');
    if (agreed) agreedIn.add(generation);
    for (const { record, ...each } of acknowledged) {
      const said = each.generation === generation && record.seq >= removal.first && record.seq <= removal.last;
      if (said && dayOf(record.time) < firstKeptDay(KEEP, at)) mayGo.add(`${generation} ${record.hash}`);
    }
  }

  function openTab(name) {
    const store = place.open();
    const write = async (change) => {
      await gate();
      await store.write(change);
      acknowledge(
        change.state.generation,
        change.sealed.map(({ record }) => record),
      );
    };
    const own = {
      write,
      state: () => gate().then(() => store.state()),
      ...(!locks && { exclusive: (work) => work() }),
    };
    return new Guard({
      store: new Proxy(store, { get: (_, member) => own[member] ?? store[member]?.bind?.(store) ?? store[member] }),
      clock: { now: () => now, steady: () => 0, sleep: gate },
      service: () => ({ name: 'shop', operations: [{ name: 'pay' }], send: async () => ({ status: 'ok' }) }),
      secrets: new RunSecrets(),
      explain: explainDecision,
      newId: () => crypto.randomUUID(),
      tab: async () => name,
      confirmClock: async () => false,
      tellApprover: () => undefined,
      unrecorded: () => undefined,
    });
  }

  async function check(checkpointFor = () => undefined) {
    const journal = journalOf();
    const snapshot = await journal.snapshot();
    const checkpoint = checkpointFor(snapshot);
    const verification = await verifyOwn(snapshot, { checkpoint }, reader);
    const damage = await recordCheck(journal, snapshot, verification, { checkpoint, now: time() });
    if (checkpoint && snapshot.hasLines && verification.verdict === 'broken') {
      // One that retention took meanwhile was evidence for no one yet.
      const { state } = await place.journal.snapshot();
      if (state.chain.start.seq <= checkpoint.seq) foundBroken.add(snapshot.state.generation);
      else agreedIn.add(snapshot.state.generation);
    }
    if (damage && verification.verdict === 'whole') done.add('slow whole');
  }

  async function restore(journal, trust) {
    const chunks = await place.prepare(journal.chunks);
    const store = journalOf();
    let generation;
    const commit = (planned, decide) => store.commit((generation = planned), decide);
    await restoreJournal({ ...store, commit }, reader, { ...journal, chunks }, { trust, ticket: 4, now: time() });
    acknowledge(
      generation + 1,
      journal.chunks.map(({ sealed }) => sealed[0].record),
    );
    if (journal === REWRITTEN) foundBroken.add(generation + 1);
    done.add('restore');
  }

  async function newJournal() {
    const known = await journalOf().snapshot();
    const records = await recordsOf(known);
    await startNewJournal(journalOf(), known.state.chain.head.hash, time());
    // The same journal may have been restored again meanwhile, and the user has that one's records too.
    for (const { generation, record } of acknowledged) {
      if (records.some(({ hash }) => hash === record.hash)) mayGo.add(`${generation} ${record.hash}`);
    }
    done.add('new journal');
  }

  async function download() {
    const [wasBroken, wasAgreed] = [new Set(foundBroken), agreedIn];
    const { chunks, chain, policies, signed, state, notes, hasLines } = await signJournal(journalOf(), reader, {
      now: time(),
    });
    if (!hasLines) return;
    const key = (await place.journal.signingKey()).verifier;
    const { passed } = await verifyJournal({ chunks, chain, policies, signed }, { key }, reader);
    if (!passed && !notes.damage) broken.push('a download does not verify');
    const isNew = signed.checkpoint !== notes.tree?.checkpoint;
    if (isNew && wasBroken.has(state.generation) && !wasAgreed.has(state.generation))
      broken.push('a broken journal was signed');
    if (passed) done.add('download');
  }

  const tabs = [openTab('first'), openTab('second')];
  const call = () => tabs[random(2)].call({ service: 'shop', operation: 'pay', agent: 'a', arguments: {} });
  const retain = () => applyRetention(journalOf(), reader, time());
  const restoreOne = () => restore(random(3) === 0 ? REWRITTEN : GENUINE, { checkpoint: GENUINE.chain.head });
  const actions = [
    ...[call, call, call, call, retain, retain, download, download, check, check, newJournal],
    () => newJournal().then(restoreOne),
    () => place.importCall(gate, time, acknowledge).then(() => done.add('import')),
    () => gate().then(() => place.putInForce(BUDGET)),
    () => gate().then(() => place.putInForce(LONG_WINDOW)),
    () => setRetention(journalOf(), random(3) === 0 ? undefined : KEEP, time()),
    () => check(({ state }) => ({ seq: state.chain.start.seq, hash: 'f'.repeat(64) })),
    async () => (now += DAY_MS),
    async () => {
      const { question } = (await journalOf().snapshot()).retention;
      if (question) await applyRetention(journalOf({ agreed: true }), reader, time(), question);
    },
  ];

  let running = 0;
  function start(action) {
    running++;
    const refused = (error) =>
      error instanceof Refused || error instanceof Outdated || broken.push(String(error.stack));
    void action()
      .catch(refused)
      .finally(() => running--);
  }
  async function drive(toStart) {
    for (await place.settled(); toStart > 0 || running > 0 || gates.length > 0; await place.settled()) {
      if (toStart > 0 && random(gates.length + 2) < 1 + Number(gates.length === 0)) {
        toStart--;
        start(actions[random(actions.length)]);
      } else if (gates.length > 0) {
        // The newest goes first as often as not, so that some work is overtaken by much else.
        gates.splice(random(2) === 0 ? gates.length - 1 : random(gates.length), 1)[0]();
      }
    }
  }

  await place.putInForce(LONG_WINDOW);
  const longWindowHash = (await place.journal.snapshot()).versions.at(-1).hash;
  start(async () => {
    await restoreOne();
    await place.putInForce(BUDGET);
    await setRetention(journalOf(), KEEP, time());
  });
  await drive(0);
  await drive(steps);

  const last = await place.journal.snapshot();
  const { generation } = last.state;
  const present = new Set((await recordsOf(last)).map(({ hash }) => `${generation} ${hash}`));
  for (const each of acknowledged) {
    const name = `${each.generation} ${each.record.hash}`;
    if (!present.has(name) && !mayGo.has(name))
      broken.push(`#${each.record.seq} of generation ${each.generation} was lost`);
    const { policy, decision, imported } = each.record;
    if (imported || policy.name !== 'budget') continue;
    const counted = acknowledged.filter(
      ({
        record: {
          action,
          outcome,
          decision: { time },
          imported,
        },
        generation,
      }) =>
        generation === each.generation &&
        !imported &&
        action.operation === 'pay' &&
        outcome.ticket <= decision.seen &&
        Date.parse(decision.time) - Date.parse(time) < 3_600_000,
    );
    if ((decision.effect === 'block') !== counted.length >= 2)
      broken.push(`#${each.record.seq} was decided on the wrong history`);
    done.add(decision.effect);
  }
  if ((await verifyJournal(last, {}, reader)).verdict !== 'whole') broken.push('the lines are no chain');
  if (foundBroken.has(generation) && !agreedIn.has(generation)) {
    if (!last.notes.damage) broken.push('the findings were forgotten');
    if ((await verifyOwn(last, {}, reader)).verdict !== 'broken') broken.push('a broken journal became whole');
    done.add('stayed broken');
  }
  return { broken, done: [...done] };
}

export const importedCall = (time) => ({
  id: crypto.randomUUID(),
  action: { service: 'shop', operation: 'look', agent: 'a', time, arguments: {} },
  outcome: { status: 'ok' },
  imported: { format: 'openai-chat', file: 'calls.json' },
});
