// The warnings that need a deliberate second step to save.
import { counted } from '../../core/call/wording';
import { runExpectations } from '../expectations';
import type { Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { statementsOf } from '../../core/syntax/statements';
import type { Kept } from './setup';
import { type Warning, withFix } from './warning';
import { DAY_MS } from '../../core/call/durations';

export function* emptyPolicy({ rules, text }: Policy): Generator<Warning> {
  if (rules.length > 0 || statementsOf(text).some(({ from, to }) => /^\s*default\s/i.test(text.slice(from, to))))
    return;
  const warning = problemAt(
    { from: 0, to: 0 },
    'This policy has no rule and no default, so it blocks every call.',
    'Write a rule or, if that is meant, "default block".',
  );
  const end = { from: text.length, to: text.length };
  yield withFix(warning, 'Add default block', end, `${/(?:^|\n)$/.test(text) ? '' : '\n'}default block\n`);
}

export function* windowsPastWhatIsKept({ rules }: Policy, { days, daysLeft }: Kept = {}): Generator<Warning> {
  for (const { window, windowMs = 0 } of rules.flatMap(({ condition }) => nodesOf(condition, 'history'))) {
    if (!window) continue;
    const effect = 'While it reaches into removed days it is unknown, and the calls that it limits are blocked.';
    if (days !== undefined && windowMs > days * DAY_MS) {
      const message = `This looks back ${window.text}, and retention keeps only ${counted(days, 'day')}. ${effect}`;
      yield problemAt(window, message, 'Shorten it, or keep more days in Settings.', `${days}d`);
    } else if (daysLeft !== undefined && windowMs > daysLeft * DAY_MS) {
      const message = `This looks back ${window.text}, and retention has removed all but the last ${counted(daysLeft, 'day')}. ${effect}`;
      yield problemAt(
        window,
        message,
        'Shorten it until the journal has grown.',
        daysLeft > 0 ? `${daysLeft}d` : undefined,
      );
    }
  }
}

export function* failingExpectations(policy: Policy): Generator<Warning> {
  for (const { expectation, decision, passed } of runExpectations(policy)) {
    if (passed) continue;
    const by = decision.rule ? `line ${decision.rule.line}` : 'the default';
    const message = `This test fails: it expects ${expectation.effect}, and ${by} says ${decision.effect}${decision.error === undefined ? '' : ', with an error'}.`;
    const warning = problemAt(
      expectation,
      message,
      'Mend the rule or, if the rule is right, the test. The Tests tab says why.',
    );
    const source = policy.text.slice(expectation.from, expectation.to);
    const before = /^expect(?:\s|#.*)+/i.exec(source)?.[0].length ?? 0;
    const effect = { from: expectation.from + before, to: expectation.from + before + expectation.effect.length };
    yield withFix(warning, `Expect ${decision.effect}`, effect, decision.effect);
  }
}
