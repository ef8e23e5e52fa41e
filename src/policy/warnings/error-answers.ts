import { counted } from '../../core/call/wording';
import type { Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { ERROR_ANSWER_REMEDY } from '../error-answers';
import type { KnownOperations } from './setup';
import type { Warning } from './warning';

/** The budgets that go by `it.outcome`, over tools whose failures are recorded as `ok`. */
export function* outcomesOfErrorAnswers({ rules }: Policy, known: KnownOperations): Generator<Warning> {
  for (const term of rules.flatMap(({ condition }) => nodesOf(condition, 'history'))) {
    const outcome = nodesOf(term.where, 'earlier').find(({ path }) => path[0] === 'outcome');
    if (!outcome) continue;
    const calls = known
      .coveredBy(term.operations)
      .reduce((sum, { recorded }) => sum + (recorded?.errorAnswers ?? 0), 0);
    if (calls === 0) continue;
    yield problemAt(
      outcome,
      `${counted(calls, 'recorded call')} answered with an error but ${calls === 1 ? 'has' : 'have'} the outcome "ok", so this takes a failure for a success.`,
      `${ERROR_ANSWER_REMEDY} They then leave a budget of successes, which lets more calls through.`,
    );
  }
}
