import type { Action } from '../core/call/action';
import type { Decision } from '../core/call/decision';
import type { Masked } from '../core/call/masked';
import { decide } from '../core/policy/decide';
import { History } from '../core/policy/history';
import type { Expectation, Policy } from '../core/policy/policy';
import { explainDecision } from './explain/explain';

export interface ExpectationResult {
  expectation: Expectation;
  decision: Decision;
  passed: boolean;
}

/** When a test without `at` is decided: a Monday noon, so that its result never depends on the clock. */
const TEST_TIME = '2026-01-05T12:00:00.000Z';

const whole = <Value>(value: Value): Masked<Value> => ({ value, masked: [], cut: [] });

/** An `after` is by the test's agent and, unless it says otherwise, on its service, in its directory and run, and just before it. */
function historyOf(policy: Policy, { after }: Expectation, { agent, service, cwd, run }: Action, now: number): History {
  const history = new History(policy);
  const oldestFirst = after.toSorted((a, b) => (b.agoMs ?? 0) - (a.agoMs ?? 0));
  for (const [index, earlier] of oldestFirst.entries()) {
    const { operation, status, answer, agoMs = 0 } = earlier;
    const action: Action = {
      service: earlier.service ?? service,
      operation,
      agent,
      run: earlier.otherRun ? 'another' : run,
      cwd: earlier.cwd ?? cwd,
      arguments: earlier.arguments,
    };
    const time = new Date(Math.max(0, now - agoMs)).toISOString();
    const ended = { seq: index + 1, status, answer: answer === undefined ? undefined : whole(answer) };
    const call = { ticket: index + 1, imported: false, time, action: whole(action), ended };
    history.add(call);
  }
  return history;
}

export function runExpectation(policy: Policy, expectation: Expectation): ExpectationResult {
  const { operation, agent = '', service = '', time = TEST_TIME, cwd, via, labels, after } = expectation;
  const action: Action = {
    service,
    operation,
    agent,
    run: 'expect',
    cwd,
    via,
    labels,
    requests: expectation.requests,
    arguments: expectation.arguments,
  };
  const history = historyOf(policy, expectation, action, Date.parse(time));
  const circumstances = { history, seen: after.length, time, imported: false };
  const { value: decision } = decide(policy, { action, stored: whole(action) }, circumstances, explainDecision);
  return { expectation, decision, passed: decision.effect === expectation.effect };
}

/** Decides each `expect` line, with its `after` calls as all of history. An unsaid agent or service is the empty text. */
export function runExpectations(policy: Policy): ExpectationResult[] {
  return policy.expectations.map((expectation) => runExpectation(policy, expectation));
}
