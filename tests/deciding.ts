// Decides calls as the guard does, and keeps a journal of them in memory.
import { takeArguments } from '../src/core/call/intake';
import { createMasker } from '../src/core/mask/masker';
import { composeDraft } from '../src/core/guard/draft';
import { decide } from '../src/core/policy/decide';
import { History } from '../src/core/policy/history';
import { parseOrThrow } from '../src/core/syntax/parse';
import { explainDecision } from '../src/policy/explain/explain';

const CALL = { service: 'shop', operation: 'pay', agent: 'shop', run: 'r-1' };

/** The draft of one call with no history. The policy is parsed or text, and `args` is a value or JSON text. */
export async function draftBy(given, args, call = {}) {
  const policy = typeof given === 'string' ? parseOrThrow(given) : given;
  const { arguments: taken, problem } = takeArguments(args);
  const action = { ...CALL, ...call, arguments: taken };
  const stored = await createMasker(policy.masking).action(action);
  const decision = decide(
    policy,
    { action, stored, problem },
    { history: new History(policy), seen: 0, imported: false },
    explainDecision,
  );
  const outcome = { value: { status: 'not-sent' }, masked: [], cut: [] };
  return composeDraft({
    id: '1',
    policy: { name: policy.name, hash: '' },
    webhooks: [],
    action: stored,
    decision,
    outcome,
  });
}

export const decisionBy = async (text, args, call?) => (await draftBy(text, args, call)).decision;

export { memoryGuard } from './memory-guard';
