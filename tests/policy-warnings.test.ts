// The command gives the editor's warnings, and real work raises none on the policies that are shipped or drafted.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHOP_POLICY } from '../src/connections/shop/policy';
import { shop } from '../src/connections/shop/shop';
import { parseOrThrow } from '../src/core/syntax/parse';
import { draftPolicy } from '../src/policy/drafting/draft-policy';
import { Evidence } from '../src/policy/drafting/evidence';
import { CODING_POLICY } from '../src/policy/recipes/coding';
import { warningsFor } from '../src/policy/warnings/warnings';
import { rulesOf, withSection } from '../src/policy/recipes/sections';
import { homeWith, journal, scratch } from './command';
import { bytesOf, sampleRecord } from './sample-records';
import { hasShared, shared } from './shared-files';
import { surveyOf } from './survey';
import { importingJournal } from './transcripts';

test('journal replay holds the names in a policy against its journal', () => {
  const record = sampleRecord(1, {
    action: { agent: 'clinic-bot', operation: 'get_appt', arguments: { id: 1 } },
    outcome: { status: 'ok', answer: { status: 'booked' } },
  });
  const home = homeWith({ 'a.jsonl': bytesOf([record]) });
  const warnings = (text) => {
    const file = join(scratch(), 'a.policy');
    writeFileSync(file, text);
    return journal(home, 'replay', '--policy', file).err.match(/^warning: .*/gm) ?? [];
  };
  const policy = (agent, member, effect) =>
    `for ${agent}\nblock cancel when answer(get_appt in 1d).${member} = "done" notify ops\nexpect ${effect} cancel`;
  expect(warnings(policy('clinic_bot', 'staus', 'allow'))).toEqual([
    expect.stringMatching(/a\.policy: Line 1, column 5: .*Did you mean "clinic-bot"\?/),
    expect.stringMatching(/Line 2, .*Did you mean "status"\?/),
    expect.stringMatching(/Line 3, .*This test fails/),
  ]);
  expect(warnings(policy('clinic-bot', 'status', 'block'))).toEqual([]);
});

async function recordsOf(team) {
  const folder = shared(team === 'airline' ? 'data/tau-bench-airline' : `data/coding-sessions/${team}`);
  const names = readdirSync(folder).filter((name) => /\.jsonl?$/.test(name));
  const { add, records } = importingJournal();
  await add(names.map((name) => new File([readFileSync(join(folder, name))], name)));
  expect(records.length).toBeGreaterThan(1000);
  return records;
}

const said = (text, setup) => warningsFor(parseOrThrow(text), setup).map(({ message, help }) => `${message} ${help}`);

test.skipIf(!hasShared).each(['go', 'web', 'csharp', 'codex', 'airline'])(
  'no false alarm on real work: %s',
  { timeout: 120_000 },
  async (team) => {
    const [records, evidence] = [await recordsOf(team), new Evidence()];
    for (const record of records) evidence.add(record);
    const setup = { ...surveyOf(records), services: [shop] };
    const connected = withSection(SHOP_POLICY, ['claude-code', 'codex', 'gemini-cli'], rulesOf(CODING_POLICY));
    for (const text of [SHOP_POLICY, CODING_POLICY, connected, draftPolicy(evidence)])
      expect.soft(said(text, setup)).toEqual([]);
  },
);

const AIRLINE = `let booking = answer(get_reservation_details with same reservation_id in this run)
let customer = answer(get_user_details in this run)
block cancel_reservation when booking.insurance != "yes" and customer.membership != "gold"
block cancel_reservation when booking.status is present and booking.status = "cancelled"
block update_reservation_flights when not every(f in flights: any(b in booking.flights: b.flight_number = f.flight_number))
block book_reservation when any(p in payment_methods: customer.payment_methods[p.payment_id] is missing)`;

test.skipIf(!hasShared)('a slip in a member of a real answer is found', { timeout: 120_000 }, async () => {
  const seen = surveyOf(await recordsOf('airline'));
  expect(said(AIRLINE, seen)).toEqual([]);
  for (const [meant, slip] of [
    ['insurance', 'insurnce'],
    ['membership', 'membrship'],
    ['flight_number', 'flightNumber'],
  ])
    expect(said(AIRLINE.replace(meant, slip), seen)).toEqual([expect.stringContaining(`Did you mean "${meant}"?`)]);
});
