import { create } from 'zustand';
import { messageOf } from '../core/call/wording';
import type { FiledPolicy } from '../core/guard/store';
import { policyInForce } from '../storage/indexeddb/policies';
import { keepDraft, keptDraft, takeOver } from './policy/kept-draft';
import { navigate } from './route';

interface PolicyState {
  /** Absent only if the stored policy cannot be used; `problem` then says why. */
  inForce?: FiledPolicy;
  problem?: string;
  /** The editor's text while it differs from the policy in force. It survives a reload. */
  draft?: string;
  /** The hash of the policy that was in force when the draft was begun. */
  begunFrom?: string;
  /** The browser refused to store the draft, so it will not survive a reload. */
  draftAtRisk?: boolean;
  /** A line that the editor has yet to show. */
  wantedLine?: number;
}

export const usePolicy = create<PolicyState>(() => ({}));

/** As the editor holds a text. */
export function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function draftText({ draft, inForce }: PolicyState = usePolicy.getState()): string {
  return draft ?? inForce?.policy.text ?? '';
}

/** Calls `changed` whenever the editor's text does, and gives the way to stop. */
export function onTextChanged(changed: () => void): () => void {
  return usePolicy.subscribe((now, before) => {
    if (draftText(now) !== draftText(before)) changed();
  });
}

export function setDraft(text: string | undefined): void {
  const { inForce, draft: earlier, begunFrom: earlierBase } = usePolicy.getState();
  const plain = text && withPlainBreaks(text);
  const draft = inForce && plain === withPlainBreaks(inForce.policy.text) ? undefined : plain;
  const begunFrom = draft === undefined ? undefined : earlier === undefined ? inForce?.hash : earlierBase;
  const kept = keepDraft({ draft, begunFrom });
  usePolicy.setState({ draft, begunFrom, draftAtRisk: draft !== undefined && !kept });
}

export function loadDraft(): void {
  const kept = keptDraft();
  if (!kept) return;
  usePolicy.setState({ draft: kept.draft, begunFrom: kept.begunFrom });
  // Storing the editor's own draft afterwards drops a text that has been put in force meanwhile.
  takeOver(kept, (draft) => draft === draftText()).then(() => setDraft(usePolicy.getState().draft), reportError);
}

export async function loadPolicyInForce(): Promise<void> {
  try {
    usePolicy.setState({ inForce: await policyInForce(), problem: undefined });
    const { draft, inForce } = usePolicy.getState();
    if (draft === inForce?.policy.text) setDraft(undefined);
  } catch (error) {
    usePolicy.setState({ inForce: undefined, problem: messageOf(error) });
  }
}

/** Opens the Policy tab with the cursor on a line of the editor's text. */
export function showPolicyLine(line: number): void {
  usePolicy.setState({ wantedLine: line });
  navigate({ tab: 'policy' });
}
