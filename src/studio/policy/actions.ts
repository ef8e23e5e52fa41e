import { create } from 'zustand';
import { type Policy } from '../../core/policy/policy';
import { type Diagnostic } from '../../core/syntax/diagnostic';
import { parseWithAdvice } from '../../policy/mistakes/advice';
import { explainStorageFailure } from '../../storage/indexeddb/database';
import { putInForce } from '../../storage/indexeddb/policies';
import { seriousWarnings } from '../../policy/warnings/warnings';
import { draftText, loadPolicyInForce, onTextChanged, setDraft, usePolicy, withPlainBreaks } from '../policy-store';
import { readKept } from './kept-days';
import { keepDraft, removeLeftDraft, setDraftAside, type StoredDraft, takeOver } from './kept-draft';
import { readPolicyFile } from './read-policy-file';
import { useReview } from './review-store';

type EditorAction =
  | { kind: 'saving' | 'unchanged' | 'refused' }
  /** It waits for the second step of saving. */
  | { kind: 'held'; warnings: Diagnostic[] }
  | { kind: 'failed'; message: string }
  /** `what` names the text that took the place of `before`. That is among the other drafts if it has `keptAs`. */
  | { kind: 'replaced'; what: string; before: string; keptAs?: string };

/** What the user last did with the editor's text. It is forgotten when that text changes. */
export const useEditorAction = create<{ action?: EditorAction }>(() => ({}));

/** What is recorded with the next save, exactly as it is shown beside the button. */
export const useChangeNote = create(() => ({ by: '', reason: '' }));

const show = (action?: EditorAction) => useEditorAction.setState({ action });

onTextChanged(show);

/** Without `anyway`, a policy with a grave warning is held back. */
export async function saveDraft({ anyway = false } = {}): Promise<void> {
  const { draft, inForce } = usePolicy.getState();
  const text = draftText();
  const parsed = parseWithAdvice(text);
  if (draft === undefined && inForce) show({ kind: 'unchanged' });
  else if (parsed.ok) await save(parsed.policy, anyway);
  else {
    useReview.setState({ text, errors: parsed.diagnostics, warnings: [] });
    show({ kind: 'refused' });
  }
}

async function save(policy: Policy, anyway: boolean): Promise<void> {
  try {
    const warnings = anyway ? [] : seriousWarnings(policy, await readKept());
    show(warnings.length > 0 ? { kind: 'held', warnings } : { kind: 'saving' });
    if (warnings.length > 0) return;
    const { by, reason } = useChangeNote.getState();
    await putInForce(policy, { by: by.trim(), reason: reason.trim() });
    useChangeNote.setState({ reason: '' });
    await loadPolicyInForce();
    // What was typed meanwhile goes on from the text just saved.
    usePolicy.setState(({ inForce: saved }) => ({ begunFrom: saved?.hash }));
    useEditorAction.setState(({ action }) => ({ action: action?.kind === 'saving' ? undefined : action }));
  } catch (error) {
    show({ kind: 'failed', message: `Not saved: ${explainStorageFailure(error)}` });
  }
}

/**
 * Puts a text in the editor, and offers to undo that. An unsaved draft stays among the browser's other drafts.
 * Without a text, the draft is discarded and the policy in force comes back.
 */
export function replaceDraft(what: string, text?: string): void {
  const before = draftText();
  const { draft, begunFrom } = usePolicy.getState();
  const isAtStake = text !== undefined && draft !== undefined && draft !== withPlainBreaks(text);
  const keptAs = isAtStake && keepDraft({ draft, begunFrom }) ? setDraftAside() : undefined;
  setDraft(text);
  show(before === draftText() ? undefined : { kind: 'replaced', what, before, keptAs });
}

export function undoReplacing({ before, keptAs }: EditorAction & { kind: 'replaced' }): void {
  if (keptAs !== undefined) removeLeftDraft(keptAs);
  setDraft(before);
}

/** The editor's own draft is kept among the others. */
export async function openLeftDraft(left: StoredDraft): Promise<void> {
  const { draft, begunFrom } = left;
  setDraftAside();
  usePolicy.setState({ draft, begunFrom, draftAtRisk: !keepDraft({ draft, begunFrom }) });
  await takeOver(left, (text) => text === draft);
}

export async function openPolicyFile(file: File): Promise<void> {
  const read = await readPolicyFile(file);
  if (read.ok) replaceDraft(read.name, read.text);
  else show({ kind: 'failed', message: read.problem });
}
