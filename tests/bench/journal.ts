// Writes a journal folder of generated calls, and counts by plain means what the studio must find in it.
import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/core/call/sha256';
import { canonical } from '../../src/core/journal/canonical';
import { dayOf, EMPTY_CHAIN } from '../../src/core/journal/chain';
import { decide } from '../../src/core/policy/decide';
import { History } from '../../src/core/policy/history';
import { explainDecision } from '../../src/policy/explain/explain';
import { parsePolicy } from '../../src/core/syntax/parse';
import { generateCalls } from './calls';
import { NEW_RULES, RECORDED_POLICY, RECORDED_RULES, referenceEffect } from './rules';

const DAY = 86_400_000;
const DAYS = 90;

/** The 90 days end at the start of today. */
export async function generateJournal(home, count) {
  const end = Math.floor(Date.now() / DAY) * DAY;
  const policyHash = await sha256(RECORDED_POLICY);
  const folder = join(home, 'journal');
  rmSync(home, { recursive: true, force: true });
  mkdirSync(join(folder, 'policies'), { recursive: true });
  writeFileSync(join(folder, 'policies', `${policyHash}.policy`), RECORDED_POLICY);

  const { policy } = parsePolicy(RECORDED_POLICY);
  const history = new History(policy);
  const facts = { count, bytes: 0, changes: 0 };
  let head = EMPTY_CHAIN.head;
  let seen = 0;
  let file = { day: '', lines: [] };
  const flush = () => file.day && writeFileSync(join(folder, `${file.day}.jsonl`), `${file.lines.join('\n')}\n`);

  for (const call of generateCalls(count)) {
    const now = end - DAYS * DAY + Math.floor(((head.seq + 0.5) * DAYS * DAY) / count);
    const time = new Date(now).toISOString();
    const action = { ...call.action, time };
    const stored = { value: action, masked: [], cut: [] };
    const decision = decide(
      policy,
      { action, stored },
      { history, seen, time, imported: false },
      explainDecision,
    ).value;
    if (decision.effect !== referenceEffect(RECORDED_RULES, action))
      throw new Error(`Call ${head.seq + 1} was misjudged.`);
    const verdict = call.approved ? { verdict: 'approved', decision } : { verdict: 'refused' };
    const person = decision.effect === 'ask' ? { ...verdict, name: 'duty-lead', ms: call.ms * 40 } : undefined;
    const sent = decision.effect === 'allow' || person?.verdict === 'approved';
    const outcome = sent
      ? { status: call.failed ? 'error' : 'ok', answer: call.answer, ms: call.ms, ticket: ++seen }
      : { status: 'not-sent' };
    const seq = head.seq + 1;
    const id = `00000000-0000-4000-8000-${String(seq).padStart(12, '0')}`;
    const named = { name: policy.name, hash: policyHash };
    const body = canonical({
      v: 1,
      seq,
      id,
      time,
      action,
      policy: named,
      decision,
      person,
      outcome,
      webhooks: [],
      prev: head.hash,
    });
    // As `seal` does, which would wait a turn of the event loop for each hash.
    head = { seq, hash: createHash('sha256').update(body).digest('hex') };
    const line = `${body.slice(0, -1)},"hash":"${head.hash}"}`;

    if (file.day !== dayOf(time)) {
      flush();
      file = { day: dayOf(time), lines: [] };
    }
    file.lines.push(line);
    facts.bytes += Buffer.byteLength(line) + 1;
    if (referenceEffect(NEW_RULES, action) !== decision.effect) facts.changes++;
  }
  flush();
  writeFileSync(join(folder, 'chain.json'), JSON.stringify({ ...EMPTY_CHAIN, head }));
  return facts;
}
