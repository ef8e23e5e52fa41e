// The warnings that need a deliberate second step to save.
import { DAY_MS } from '../../core/call/durations';
import { counted } from '../../core/call/wording';
import type { HistoryTerm, Policy } from '../../core/policy/policy';
import { type Problem, problemAt } from '../../core/syntax/diagnostic';
import { runExpectations } from '../expectations';
import { addingLine } from './conditions';
import type { Kept } from './setup';

export function* emptyPolicy(policy: Policy): Generator<Problem> {
  if (policy.rules.length + policy.defaultLines.length > 0) return;
  yield problemAt(
    { from: 0, to: 0 },
    'This policy has no rule and no default, so it blocks every call.',
    'Write a rule or, if that is meant, "default block".',
    addingLine(policy, 'default block'),
  );
}

export function windowPastWhatIsKept({ window, windowMs = 0 }: HistoryTerm, kept: Kept = {}): Problem | undefined {
  const { days = Infinity, daysLeft = Infinity } = kept;
  if (!window || windowMs <= Math.min(days, daysLeft) * DAY_MS) return undefined;
  const [most, retention, help] =
    windowMs > days * DAY_MS
      ? [days, 'keeps only', 'Shorten it, or keep more days in Settings.']
      : [daysLeft, 'has removed all but the last', 'Shorten it until the journal has grown.'];
  const message = `This looks back ${window.text}, and retention ${retention} ${counted(most, 'day')}. While it reaches into removed days it is unknown, and the calls that it limits are blocked.`;
  return problemAt(window, message, help, most > 0 ? `${most}d` : undefined);
}

export function* failingExpectations(policy: Policy): Generator<Problem> {
  for (const { expectation, decision, passed } of runExpectations(policy)) {
    if (passed) continue;
    const by = decision.rule ? `line ${decision.rule.line}` : 'the default';
    const message = `This test fails: it expects ${expectation.effect}, and ${by} says ${decision.effect}${decision.error === undefined ? '' : ', with an error'}.`;
    const help = 'Mend the rule or, if the rule is right, the test. The Tests tab says why.';
    const source = policy.text.slice(expectation.from, expectation.to);
    const from = expectation.from + (/^expect(?:\s|#.*)+/i.exec(source)?.[0].length ?? 0);
    const fix = {
      from,
      to: from + expectation.effect.length,
      name: `Expect ${decision.effect}`,
      insert: decision.effect,
    };
    yield problemAt(expectation, message, help, fix);
  }
}
