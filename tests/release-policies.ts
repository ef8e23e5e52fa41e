// The calls on which tests/fixtures/release-0.1-policies.json holds what release 0.1 decided.
import { decide } from '../src/core/policy/decide';
import { History } from '../src/core/policy/history';
import { parseOrThrow } from '../src/core/syntax/parse';
import { explainDecision } from '../src/policy/explain/explain';

/** In each call, every word of the policy names an argument with one of these values. */
const VALUES = [1, 'x', [1], { a: 'x' }, null];

function decisionsWith(text, decideOne) {
  const words = text.match(/[a-z]+/g);
  const decisions = VALUES.map((value) => {
    const args = Object.fromEntries(words.map((word) => [word, value]));
    return decideOne({ service: 's', operation: words[1], agent: 'a', run: 'r', arguments: args });
  });
  return decisions.map(({ effect, by, error }) => `${effect} by ${error ? 'error' : by}`).join(', ');
}

export function decidedNow(text) {
  const policy = parseOrThrow(text);
  const past = { history: new History(policy), seen: 0, time: '2026-01-01T00:00:00.000Z', imported: false };
  return decisionsWith(
    text,
    (action) => decide(policy, { action, stored: { value: action, masked: [], cut: [] } }, past, explainDecision).value,
  );
}
