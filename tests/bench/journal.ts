// Writes a journal folder of generated calls, and counts by plain means what the studio must find in it.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/core/call/sha256';
import { dayOf, EMPTY_CHAIN } from '../../src/core/journal/chain';
import { seal } from '../../src/core/journal/seal';
import { decide } from '../../src/core/policy/decide';
import { History } from '../../src/core/policy/history';
import { explainDecision } from '../../src/policy/explain/explain';
import { parsePolicy } from '../../src/core/syntax/parse';
import { generateCalls } from './calls';
import { HOURLY_BUDGET, NEW_RULES, RECORDED_POLICY, RECORDED_RULES, referenceEffect } from './rules';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const DAYS = 90;

/** Each filter that is measured, with what it must match. */
export const filtersUntil = (end) => ({
  'decision:block': (record) => record.decision.effect === 'block',
  'agent:billing': (record) => record.action.agent === 'billing',
  'service:mail': (record) => record.action.service === 'mail',
  'operation:delete_customer': (record) => record.action.operation === 'delete_customer',
  [`until:${new Date(end - 80 * DAY).toISOString()}`]: (record) => Date.parse(record.action.time) < end - 80 * DAY,
});

/** The effect under the policy with `count` and `sum`. `sent` says whether the call really took a ticket. */
function referenceHistory() {
  const lookedUp = new Set();
  const refunds = new Map();
  return (action, time, sent) => {
    const { operation, agent, run, arguments: args } = action;
    const recent = (refunds.get(agent) ?? []).filter((refund) => refund.time > time - HOUR);
    const spent = recent.reduce((sum, { amount }) => sum + amount, 0);
    const blocked =
      (operation === 'cancel_order' && !lookedUp.has(run + args.order_id)) ||
      (operation === 'create_refund' && spent + args.amount > HOURLY_BUDGET);
    if (sent && operation === 'get_order') lookedUp.add(run + args.order_id);
    if (sent && operation === 'create_refund') refunds.set(agent, [...recent, { time, amount: args.amount }]);
    return blocked ? 'block' : referenceEffect(NEW_RULES, action);
  };
}

/** The 90 days end at the start of today, so a folder made earlier today is used again. */
export async function generateJournal(home, count) {
  const end = Math.floor(Date.now() / DAY) * DAY;
  const policyHash = await sha256(RECORDED_POLICY);
  const factsFile = join(home, 'facts.json');
  const kept = existsSync(factsFile) && JSON.parse(readFileSync(factsFile, 'utf8'));
  if (kept.end === end && kept.policyHash === policyHash) return kept;

  const folder = join(home, 'journal');
  rmSync(home, { recursive: true, force: true });
  mkdirSync(join(folder, 'policies'), { recursive: true });
  writeFileSync(join(folder, 'policies', `${policyHash}.policy`), RECORDED_POLICY);

  const { policy } = parsePolicy(RECORDED_POLICY);
  const history = new History(policy);
  const withHistory = referenceHistory();
  const filters = Object.entries(filtersUntil(end));
  const facts = { end, policyHash, count, bytes: 0, changes: 0, historyChanges: 0, matches: {} };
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
    const { record, line } = await seal({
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
    head = { seq, hash: record.hash };

    if (file.day !== dayOf(time)) {
      flush();
      file = { day: dayOf(time), lines: [] };
    }
    file.lines.push(line);
    facts.bytes += Buffer.byteLength(line) + 1;
    if (referenceEffect(NEW_RULES, action) !== decision.effect) facts.changes++;
    if (withHistory(action, now, sent) !== decision.effect) facts.historyChanges++;
    for (const [text, matches] of filters) {
      if (matches(record)) facts.matches[text] = { count: (facts.matches[text]?.count ?? 0) + 1, newest: seq };
    }
  }
  flush();
  writeFileSync(join(folder, 'chain.json'), JSON.stringify({ ...EMPTY_CHAIN, head }));
  writeFileSync(factsFile, JSON.stringify(facts));
  return facts;
}
