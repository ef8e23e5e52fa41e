// The real guard over a store in memory, with a clock and a service that move only when told to.
import { Guard } from '../src/core/guard/guard';
import { abandonedAt, sealUnfinished } from '../src/core/guard/recovery';
import { RunSecrets } from '../src/core/mask/run-secrets';
import { RemoteCalls } from '../src/core/remote/remote-calls';
import { parseOrThrow } from '../src/core/syntax/parse';
import { explainDecision } from '../src/policy/explain/explain';
import { MemoryStore } from '../src/storage/memory/store';

export const CALL = { service: 'shop', operation: 'pay', agent: 'shop', run: 'r-1' };

/** Hashing finishes on another thread, so waiting for the guard to come to rest includes waiting for this. */
const hashing = new Set();
const digest = crypto.subtle.digest.bind(crypto.subtle);
crypto.subtle.digest = (...given) => {
  const hash = digest(...given);
  hashing.add(hash);
  return hash.finally(() => hashing.delete(hash));
};

export async function settled() {
  do {
    await Promise.all(hashing);
    await new Promise((resolve) => setImmediate(resolve));
  } while (hashing.size > 0);
}

export async function memoryGuard(text, store = new MemoryStore()) {
  const operations = new Map();
  const closed = new Map();
  let replies = [];
  let sleepers = [];
  let [now, ids, tabs] = [Date.parse('2026-03-28T22:00:00Z'), 0, 0];

  function openTab() {
    const name = `tab-${++tabs}`;
    const deps = {
      store,
      clock: {
        now: () => now,
        steady: () => now,
        sleep: (ms) => new Promise((wake) => sleepers.push({ at: now + ms, wake, tab: name })),
      },
      service: (service) => ({
        name: service,
        operations: [...operations.values()],
        send(operation, args) {
          world.sent.push({ operation, args });
          return new Promise((reply) => replies.push(reply));
        },
        ...world.service,
      }),
      secrets: new RunSecrets(),
      explain: explainDecision,
      newId: () => `call-${++ids}`,
      tab: async () => name,
      confirmClock: async () => true,
      tellApprover: (id, news) => {
        world.news.push(news);
        if (news.status === 'not-sent') world.toldApprover.push(news.reason);
      },
      unrecorded: (count) => (world.unrecorded = count),
    };
    const guard = new Guard(deps);
    return { name, guard, remote: new RemoteCalls(guard, deps) };
  }

  const pending = () => [...store.contents.pending.values()];
  async function recover() {
    await sealUnfinished(
      world.tab.guard.sequencer,
      pending(),
      (call) => abandonedAt(call, closed.get(call.owner), 0) <= now,
    );
    await settled();
  }

  const world = {
    store,
    openTab,
    pending,
    tab: openTab(),
    /** Members that replace those of every service. */
    service: {},
    sent: [],
    results: [],
    toldApprover: [],
    news: [],
    unrecorded: 0,
    now: () => now,
    get sealed() {
      return store.contents.sealed;
    },
    get records() {
      return store.contents.sealed.map(({ record }) => record);
    },
    save: (policyText) => store.putInForce(parseOrThrow(policyText)),
    /** Starts a call. If it is sent, it stays under way until `reply`. */
    start(operation, args, { signal, ...call } = {}) {
      operations.set(operation, { name: operation });
      const request = { ...CALL, operation, arguments: args, ...call };
      void world.tab.guard.call(request, signal).then((result) => world.results.push(result));
      return settled();
    },
    reply(index = 0, answer = 'done', status = 'ok') {
      if (replies.length > 0) replies.splice(index % replies.length, 1)[0]({ status, answer });
      return settled();
    },
    async call(operation, args, call?) {
      const before = replies.length;
      await world.start(operation, args, call);
      if (replies.length > before) await world.reply(before);
    },
    answer(answer, index = 0) {
      const waiting = pending().filter(({ stage }) => stage === 'asking');
      world.tab.guard.waiting.answer(waiting[index % waiting.length]?.draft.id, answer);
      return settled();
    },
    async wait(ms) {
      now += ms;
      for (const { at, wake } of sleepers) if (at <= now) wake();
      sleepers = sleepers.filter(({ at }) => at > now);
      await settled();
      await recover();
    },
    /** The tab goes, with all that it had in memory, and a new one starts. */
    reload() {
      closed.set(world.tab.name, now);
      sleepers = sleepers.filter(({ tab }) => !closed.has(tab));
      replies = [];
      world.tab = openTab();
      return recover();
    },
    /** The journal for a replay, in chunks of `size` lines. */
    source({ size = 1000, keep = (record) => Boolean(record) } = {}) {
      const lines = world.sealed.filter(({ record }) => keep(record)).map(({ line }) => `${line}\n`);
      const chunks = Array.from(
        { length: Math.ceil(lines.length / size) },
        (_, at) => new Blob(lines.slice(at * size, (at + 1) * size)),
      );
      return {
        parts: () => chunks,
        policies: new Map([...store.policies].map(([hash, { policy }]) => [hash, policy.text])),
        underWay: pending().map(({ draft }) => draft),
      };
    },
  };
  await world.save(text);
  return world;
}
