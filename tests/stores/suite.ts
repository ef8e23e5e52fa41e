// What every Store must do. A case runs where its store lives and gives plain data, which is compared with `expected`.
// It gets an empty `place`: { open(), putInForce(text), failAt(step), contents() }. Each `open()` is another tab's store.
import { Guard } from '../../src/core/guard/guard';
import { sealUnfinished } from '../../src/core/guard/recovery';
import { changeOf } from '../../src/core/guard/sequencer';
import { RunSecrets } from '../../src/core/mask/run-secrets';
import { RemoteCalls } from '../../src/core/remote/remote-calls';
import { explainDecision } from '../../src/policy/explain/explain';

export const CALL = { service: 'shop', operation: 'pay', agent: 'shop', run: 'r-1', arguments: {} };
const RELAY = { via: 'relay' };
const TIME = '2026-03-28T22:00:00.000Z';
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const never = () => new Promise(() => undefined);

export function openTab(place, send = async () => ({ status: 'ok' })) {
  const name = crypto.randomUUID();
  const deps = {
    store: place.open(),
    clock: { now: () => Date.parse(TIME), steady: () => 0, sleep: never },
    service: () => ({ name: 'shop', operations: [{ name: 'pay' }], send }),
    secrets: new RunSecrets(),
    explain: explainDecision,
    newId: () => crypto.randomUUID(),
    tab: async () => name,
    confirmClock: async () => false,
    notSent: () => undefined,
    unrecorded: () => undefined,
  };
  const guard = new Guard(deps);
  const remote = new RemoteCalls(guard, deps);
  const ask = (id) => remote.ask({ ...CALL, id }, RELAY, new AbortController().signal);
  return { guard, remote, ask, store: deps.store };
}

export const recordsOf = ({ lines }) => lines.map((line) => JSON.parse(line));
export const isChain = (records) =>
  records.every(({ seq, prev }, at) => seq === at + 1 && (at === 0 || prev === records[at - 1].hash));

/** Fails the first step of a write, then the second, and so on until none is left to fail. */
async function failEachStep(place, before) {
  const store = place.open();
  const decision = { effect: 'block', by: 'default', tried: [], seen: 0 };
  const plain = {
    action: CALL,
    policy: { name: 'p', hash: '' },
    decision,
    outcome: { status: 'not-sent' },
    webhooks: [],
  };
  const draft = (id, more = {}) => ({ ...plain, id, ...more });
  const pending = (id, more = {}) => ({ stage: 'asking', owner: 'tab', deadline: 1, draft: draft(id, more) });
  const old = upTo(before).map((seq) => draft(`old-${seq}`));
  await store.write(await changeOf(await store.state(), TIME, old, [pending('ends')]));

  const ends = draft('ends', { webhooks: ['ops', 'audit'] });
  const [asks, sent] = [pending('asks'), pending('sent', { outcome: { status: 'unknown', ticket: 1 } })];
  const change = await changeOf(await store.state(), TIME, [ends, draft('blocked')], [asks, sent]);
  change.ended.push({ key: 'k', agent: 'a', seq: before + 1, hash: 'h', time: TIME, ticketed: false });
  change.questions.push({ call: asks, webhooks: ['ops'] });

  const untouched = JSON.stringify(await place.contents());
  const leftTraces = [];
  let failures = 0;
  for (; failures < 100; failures++) {
    place.failAt(failures + 1);
    if (
      await store.write(change).then(
        () => true,
        () => false,
      )
    )
      break;
    if (JSON.stringify(await place.contents()) !== untouched) leftTraces.push(failures + 1);
  }
  place.failAt(Infinity);
  const after = await place.contents();
  const { ticket, chain } = await store.state();
  return {
    // Two lines, one call dropped, two kept, an ended call, the webhooks and the state.
    everyStepFailed: failures >= 9,
    leftTraces,
    whole: isChain(recordsOf(after)) && chain.head.hash === recordsOf(after).at(-1).hash,
    lines: after.lines.length - before,
    pending: after.pending.toSorted(),
    ended: after.ended,
    webhooks: after.webhooks.toSorted(),
    ticket,
  };
}

const WRITTEN_ONCE = {
  everyStepFailed: true,
  leftTraces: [],
  whole: true,
  lines: 2,
  pending: ['asks', 'sent'],
  ended: ['k'],
  webhooks: ['audit', 'ops', 'ops'],
  ticket: 1,
};

export const CASES = [
  {
    name: 'an append that fails at any step writes nothing',
    run: (place) => failEachStep(place, 3),
    expected: WRITTEN_ONCE,
  },
  {
    name: 'so does the append that makes a thousand lines',
    run: (place) => failEachStep(place, 999),
    expected: WRITTEN_ONCE,
  },
  {
    name: 'whichever step of a call fails, it is sent only with a ticket stored, and ends with one record at most',
    async run(place) {
      await place.putInForce('allow pay');
      const endings = new Set();
      for (let step = 1; step < 100 && !endings.has('sent, ok'); step++) {
        let sent = 'not sent';
        const before = (await place.contents()).lines.length;
        const { guard } = openTab(place, async () => ((sent = 'sent'), { status: 'ok' }));
        place.failAt(step);
        await guard.call(CALL);
        place.failAt(Infinity);
        const next = openTab(place);
        await sealUnfinished(next.guard.sequencer, await next.store.pendingCalls(), () => true);
        const statuses = recordsOf(await place.contents()).map(({ outcome }) => outcome.status);
        endings.add([sent, ...statuses.slice(before)].join(', '));
      }
      const records = recordsOf(await place.contents());
      return { endings: [...endings], ticketsInOrder: records.every(({ seq, outcome }) => outcome.ticket === seq) };
    },
    expected: { endings: ['not sent', 'sent, unknown', 'sent, ok'], ticketsInOrder: true },
  },
  {
    name: 'three tabs calling at once make one chain and keep one budget, which a new tab finds used up',
    async run(place) {
      await place.putInForce('block pay when count(pay in 1d) >= 10\nallow pay');
      const tabs = upTo(3).map(() => openTab(place));
      await Promise.all(upTo(60).map((index) => tabs[index % 3].guard.call(CALL)));
      const { status } = await openTab(place).guard.call(CALL);
      const contents = await place.contents();
      const records = recordsOf(contents);
      const tickets = records.flatMap(({ outcome }) => outcome.ticket ?? []).sort((a, b) => a - b);
      return { whole: isChain(records), records: records.length, tickets, pending: contents.pending, status };
    },
    expected: { whole: true, records: 61, tickets: upTo(10), pending: [], status: 'not-sent' },
  },
  {
    name: 'a remote call is found by any tab, before its record and after',
    async run(place) {
      await place.putInForce('block pay when count(pay in 1d) >= 1\nallow pay');
      const effects = [];
      for (const id of ['a', 'a', 'b']) effects.push((await openTab(place).ask(id)).effect);
      const report = () => openTab(place).remote.report('a', { status: 'ok' }, RELAY);
      const reports = await Promise.all([report(), report()]);
      effects.push((await openTab(place).ask('a')).refused);
      return { effects, seqs: reports.map(({ seq }) => seq), records: (await place.contents()).lines.length };
    },
    expected: { effects: ['allow', 'allow', 'block', 'conflict'], seqs: [2, 2], records: 2 },
  },
  {
    name: 'two tabs that find the same abandoned call seal it once',
    async run(place) {
      await place.putInForce('allow pay');
      await new Promise((sent) => void openTab(place, () => (sent(), never())).guard.call(CALL));
      const tabs = [openTab(place), openTab(place)];
      const calls = await tabs[0].store.pendingCalls();
      await Promise.all(tabs.map(({ guard }) => sealUnfinished(guard.sequencer, calls, () => true)));
      return recordsOf(await place.contents()).map(({ outcome }) => outcome.status);
    },
    expected: ['unknown'],
  },
];
