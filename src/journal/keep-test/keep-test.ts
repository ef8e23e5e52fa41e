import type { JournalRecord } from '../../core/journal/record';
import { runExpectation } from '../../policy/expectations';
import { formatDiagnostic } from '../../core/syntax/diagnostic';
import { parsePolicy } from '../../core/syntax/parse';
import { parseWithAdvice } from '../../policy/mistakes/advice';
import type { JournalSource } from '../search/source';
import { earlierCalls, MOST_EARLIER_CALLS, rulesMet } from './earlier-calls';
import { expectLine, type ExpectLine } from './expect-line';
import { requestsRead } from './requests-read';

/** A record as a test, with all that the record's own policy or the draft reads of it. */
export async function testOf(record: JournalRecord, source: JournalSource, draft: string): Promise<ExpectLine> {
  const texts = new Set([draft, (await source.policyText(record.policy.hash)) ?? draft]);
  const policies = [...texts].map((text) => parsePolicy(text)).flatMap((parsed) => (parsed.ok ? parsed.policy : []));
  const meeting = (untilDecided: boolean) => policies.flatMap((policy) => rulesMet(policy, record, untilDecided));
  const rules = meeting(false);
  // Without what the later rules read, one of them could block in place of a broken rule, and the test would still pass.
  const earlier = (await earlierCalls(source, record, rules)) ?? (await earlierCalls(source, record, meeting(true)));
  if (!earlier)
    return {
      ok: false,
      reason: `Its decision read more than ${MOST_EARLIER_CALLS} earlier calls. Test such a rule by replay.`,
    };
  const test = expectLine(record, rules, earlier, await requestsRead(source, record, rules));
  const alone = test.ok ? parseWithAdvice(test.line) : undefined;
  return alone?.ok === false ? { ok: false, reason: alone.diagnostics.map(formatDiagnostic).join(' ') } : test;
}

/** What is amiss with a draft's last test. Empty if nothing is, or if the draft has an error, which the Policy tab shows. */
export function doubtsAboutLastTest(draft: string, { decision: recorded }: JournalRecord): string {
  const parsed = parsePolicy(draft);
  const last = parsed.ok ? parsed.policy.expectations.at(-1) : undefined;
  if (!parsed.ok || !last) return '';
  const { passed, decision } = runExpectation(parsed.policy, last);
  const by = decision.rule ? `line ${decision.rule.line}` : 'its default';
  if (!passed) return `It fails for now: the draft says ${decision.effect}, by ${by}.`;
  const isSame =
    decision.rule?.text === recorded.rule?.text && (decision.error === undefined) === (recorded.error === undefined);
  return isSame ? '' : `It passes, but by ${by}, and not for the reason that the record gives.`;
}
