// `request()` and `comes from`. They read only what records keep, of this call too, so that a masked value never shows
// through them and replay finds the same.
import { phraseOf } from '../../text/words';
import { ConditionError, Undetermined } from '../errors';
import type { HistoryResult } from '../history';
import { lastRequest, requestsOf, searchRequests } from '../history/requests';
import type { HistoryTerm, Origin } from '../policy';
import { clip } from '../values';
import { hasKeys, requireKeys } from './call';
import { type Scope, spend } from './scope';
import { Stored } from './stored';
import { certainValue } from './terms';
import { type Truth, Uncertain, type Value } from './uncertain';
import { hiddenReasonAt } from '../lookup';
import { nodesOf, type PolicyNode } from '../walk';

const hiddenBy = (flaw: HistoryResult['flaw']) => (flaw === 'masked' || flaw === 'cut' ? flaw : undefined);

/** Undefined if the call has neither a run nor a request of its own. */
export function recallRequest(term: HistoryTerm, scope: Scope): HistoryResult | undefined {
  const own = requestsOf(scope.stored);
  if (own) return lastRequest(own, Infinity);
  requireKeys(scope, term);
  return scope.recall(term);
}

export function readRequest(term: HistoryTerm, scope: Scope): Value | Stored {
  const { found, most, flaw, absent } = recallRequest(term, scope) ?? {};
  if (most !== undefined) return new Uncertain({ needs: term.text, flaw: hiddenBy(flaw), absent });
  return found?.call && new Stored(found.call, ['answer']);
}

/** The value that the test looks for. Undefined if it is missing. */
function soughtBy({ of, source, text }: Origin, scope: Scope): string | number | undefined {
  const found = certainValue(of, scope) ?? undefined;
  const read: PolicyNode[] = [of, ...(source.sought?.loops ?? []).map(({ list }) => list)];
  const hiding = read
    .flatMap((node) => nodesOf(node, 'reference'))
    .map(({ path }) => hiddenReasonAt(scope.stored, path, scope.indexes))
    .find(Boolean);
  if (hiding)
    throw new ConditionError(
      `${clip(text)} needs a value that is ${hiding} in this call, and history does not keep it`,
    );
  if (found === undefined || typeof found === 'string' || typeof found === 'number') return found;
  throw new ConditionError({ term: of, found, wanted: 'text or a number' });
}

/** Where the value was found, or why it may be somewhere unseen. Undefined if the call lacks what a search needs. */
export function recallOrigin(test: Origin, scope: Scope): HistoryResult | undefined {
  const { source } = test;
  const value = soughtBy(test, scope);
  if (value === undefined || !hasKeys(scope, source)) return undefined;
  const own = source.gives === 'words' ? requestsOf(scope.stored) : undefined;
  const here = own && searchRequests(own, phraseOf(value));
  spend(scope, here?.steps ?? 0);
  if (here?.total) return here;
  requireKeys(scope, source);
  const earlier = scope.recall(source, value);
  spend(scope, earlier?.steps ?? 0);
  return earlier?.most === undefined && !earlier?.total && here?.most !== undefined ? here : earlier;
}

/** What is masked, cut or absent may hold the value, which leaves the test unknown unless it is found elsewhere. */
export function judgeOrigin(test: Origin, scope: Scope): Truth {
  const result = recallOrigin(test, scope);
  if (!result) return undefined;
  const { total, most, flaw, absent } = result;
  if (total > 0 || most === undefined) return total > 0;
  const unseen = absent ?? hiddenBy(flaw);
  if (scope.replaying && unseen) throw new Undetermined(unseen, test.text, true);
  return undefined;
}
