import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sha256 } from '../src/core/call/sha256';
import { maskObserved, observe } from '../src/core/guard/observe';
import { EMPTY_CHAIN } from '../src/core/journal/chain';
import { sealAfter } from '../src/core/journal/seal';
import { History } from '../src/core/policy/history';
import { parseOrThrow } from '../src/core/syntax/parse';
import { draftPolicy } from '../src/policy/drafting/draft-policy';
import { Evidence } from '../src/policy/drafting/evidence';
import { runExpectations } from '../src/policy/expectations';
import { explainDecision } from '../src/policy/explain/explain';
import { replay } from '../src/policy/replay/replay';
import { hasShared, shared } from './shared-files';
import { callsOf } from './transcripts';

const AIRLINE = `let booking = answer(get_reservation_details, update_reservation_* with same reservation_id
  where it.answer.cabin is present in this run)
let customer = answer(get_user_details where it.answer.membership is present in this run)
let today = time("2024-05-15T15:00:00")
let free_bags = {"regular": {"basic_economy": 0, "economy": 1, "business": 2},
  "silver": {"basic_economy": 1, "economy": 2, "business": 3},
  "gold": {"basic_economy": 2, "economy": 3, "business": 3}}

block cancel_reservation, update_reservation_* when booking is missing
block cancel_reservation when any(f in booking.flights: f.date < "2024-05-15")
block cancel_reservation when booking.cabin != "business" and booking.insurance != "yes"
  and today - time(booking.created_at) > 24h
block update_reservation_flights when booking.cabin = "basic_economy"
  and not every(f in flights: any(b in booking.flights: b.flight_number = f.flight_number and b.date = f.date))
block update_reservation_flights when payment_id starts with "certificate"
block update_reservation_baggages when total_baggages < booking.total_baggages
block update_reservation_passengers when length(passengers) != length(booking.passengers)
block book_reservation when count(p in payment_methods: p.payment_id starts with "certificate") > 1
block book_reservation when any(p in payment_methods: customer.payment_methods[p.payment_id] is missing)
block book_reservation
  when nonfree_baggages != max(0, total_baggages - free_bags[customer.membership][cabin] * length(passengers))
allow *`;

async function imported(text) {
  const filed = { policy: parseOrThrow(text), hash: await sha256(text) };
  const [history, drafts] = [new History(filed.policy), []];
  const calls = await callsOf(readFileSync(shared('data/tau-bench-airline/gpt-4o-airline.json')));
  for (const call of calls) {
    const past = { history, seen: drafts.length, sealed: drafts.length };
    drafts.push(observe(await maskObserved(call, filed.policy), filed, past, explainDecision));
  }
  const lines = (await sealAfter(EMPTY_CHAIN.head, drafts, '2026-01-01T00:00:00.000Z')).map(({ line }) => `${line}\n`);
  const chunks = [0, 300, 600, 900].map((at) => new Blob(lines.slice(at, at + 300)));
  return { policy: filed.policy, drafts, source: { parts: () => chunks } };
}

const ORIGINS = String.raw`keep requests
block * when reservation_id is present and not (reservation_id comes from user or reservation_id comes from answers(* in this run))
block * when payment_id is present and not payment_id comes from answers(get_user_details, get_reservation_details in this run)
ask book_reservation, cancel_reservation, update_reservation_* when not request() matches "(?i)\\b(yes|confirm|proceed|go ahead)\\b"
allow *`;

test.skipIf(!hasShared)(
  'a draft proposes rules on origins and on a yes, and passes its own tests',
  async () => {
    const evidence = new Evidence();
    for (const [at, draft] of (await imported('keep requests\nallow *')).drafts.entries())
      evidence.add({ ...draft, seq: at + 1 });
    const text = draftPolicy(evidence);
    expect(text).toMatch(/reservation_id: \d+ of \d+ ids came from the user or a lookup/);
    expect(text).toContain('when not request() matches');
    expect(runExpectations(parseOrThrow(text)).filter(({ passed }) => !passed)).toEqual([]);
    const { drafts } = await imported(text);
    expect(drafts.filter(({ decision }) => decision.effect === 'block').length).toBeLessThan(0.05 * drafts.length);
  },
  60_000,
);

test.skipIf(!hasShared)(
  'four payment ids were made up, and 55 changes had no yes, on import and in replay',
  async () => {
    const { policy, drafts, source } = await imported(ORIGINS);
    const decisions = drafts.map(({ decision }) => decision);
    expect(decisions.filter(({ error }) => error)).toEqual([]);
    expect(policy.rules.map(({ line }) => decisions.filter(({ rule }) => rule.line === line).length)).toEqual([
      0, 4, 55, 1105,
    ]);
    expect((await replay(parseOrThrow(`${ORIGINS}\n# again`), source)).counts).toMatchObject({
      changed: 0,
      undetermined: 0,
      'other-rule': 0,
    });
  },
  60_000,
);

test.skipIf(!hasShared)(
  "the airline's rules block 74 of its 1,164 calls, on import and in replay",
  async () => {
    const { policy, drafts, source } = await imported(AIRLINE);
    const counts = [4, 17, 14, 17, 4, 0, 0, 6, 0, 12, 1090];
    const decisions = drafts.map(({ decision }) => decision);
    expect(decisions.filter(({ error }) => error)).toEqual([]);
    expect(policy.rules.map(({ line }) => decisions.filter(({ rule }) => rule.line === line).length)).toEqual(counts);

    // The source has no policy's text, so replay cannot take any record's word for how a rule went.
    const report = await replay(policy, source);
    expect(report.counts).toMatchObject({ changed: 0, undetermined: 0, 'other-rule': 0 });
    expect(report.rules.map(({ decided }) => decided)).toEqual(counts);

    const late = drafts.find(({ decision }) => decision.rule.line === 11);
    const lookup = drafts[late.decision.sources['booking.cabin'] - 1];
    expect(lookup.action.arguments.reservation_id).toBe(late.action.arguments.reservation_id);
    expect(late.decision.values).toMatchObject({ 'booking.insurance': 'no', today: '2024-05-15T15:00:00.000Z' });
  },
  60_000,
);
