import type { Action } from '../call/action';
import type { HistoryTerm, Policy } from './policy';
import { sectionFor } from './sections';

/** The most requests that one call carries. Earlier ones count as lost. */
const MOST_REQUESTS = 100;

export const readsRequests = ({ gives }: HistoryTerm) => gives === 'request' || gives === 'words';

/** Whether the line `keep requests` holds for this agent. */
export function keepsRequests(policy: Policy, agent: string): boolean {
  const holds = (place: number | 'everyone') =>
    place === 'everyone' || policy.sections[place] === sectionFor(policy, agent);
  return policy.masking.keepRequests?.some(holds) ?? false;
}

/** The action as the policy lets it be kept: with a list of requests, which may be empty, or with no trace of any. */
export function withKeptRequests(policy: Policy, { requests = [], requestsLost, ...action }: Action): Action {
  if (!keepsRequests(policy, action.agent)) return action;
  const lost = requestsLost ?? (requests.length > MOST_REQUESTS ? 'earlier' : undefined);
  return { ...action, requests: requests.slice(-MOST_REQUESTS), ...(lost && { requestsLost: lost }) };
}
