import { create } from 'zustand';
import { messageOf } from '../call/wording';
import type { FiledPolicy } from '../guard/books';
import { policyInForce } from '../storage/policies';

// The draft is unchecked text that may hold anything, so it stays out of the journal's database.
const DRAFT_KEY = 'okay-guard:policy-draft';

interface PolicyState {
  /** Absent only if the stored policy cannot be used; `problem` then says why. */
  inForce?: FiledPolicy;
  problem?: string;
  /** The editor's text while it differs from the policy in force. It survives a reload. */
  draft?: string;
}

export const usePolicy = create<PolicyState>(() => ({}));

export function draftText({ draft, inForce }: PolicyState = usePolicy.getState()): string {
  return draft ?? inForce?.policy.text ?? '';
}

export function setDraft(text: string | undefined): void {
  const draft = text === usePolicy.getState().inForce?.policy.text ? undefined : text;
  usePolicy.setState({ draft });
  if (draft === undefined) localStorage.removeItem(DRAFT_KEY);
  else localStorage.setItem(DRAFT_KEY, draft);
}

export function loadDraft(): void {
  usePolicy.setState({ draft: localStorage.getItem(DRAFT_KEY) ?? undefined });
}

export async function loadPolicyInForce(): Promise<void> {
  try {
    const inForce = await policyInForce();
    usePolicy.setState({ inForce, problem: undefined });
    if (usePolicy.getState().draft === inForce.policy.text) setDraft(undefined);
  } catch (error) {
    usePolicy.setState({ inForce: undefined, problem: messageOf(error) });
  }
}
