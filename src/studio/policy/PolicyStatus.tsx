import type { ReactNode } from 'react';
import { SHOP_POLICY, withOwnName } from '../../connections/shop/policy';
import { counted } from '../../core/call/wording';
import { formatDiagnostic } from '../../core/syntax/diagnostic';
import type { Tone } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Status } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { setDraft, usePolicy, withPlainBreaks } from '../policy-store';
import { saveDraft, undoReplacing, useEditorAction } from './actions';
import { useReview } from './review-store';

function useStanding(): [Tone, ReactNode] {
  const { inForce, draft, begunFrom, draftAtRisk } = usePolicy();
  const { action } = useEditorAction();
  // It stays until the next review, so that the status does not change at every key.
  const error = useReview(({ errors }) => errors[0]);
  const warnings = useReview((review) =>
    review.text === withPlainBreaks(inForce?.policy.text ?? '') ? review.warnings.length : 0,
  );

  if (action?.kind === 'saving') return ['neutral', 'Saving…'];
  if (action?.kind === 'failed') return ['bad', <UserText>{action.message}</UserText>];

  const replaced = action?.kind === 'replaced' && (
    <>
      {' '}
      The editor now holds <UserText>{action.what}</UserText>.
      {action.keptAs !== undefined && ' Your earlier draft is kept among the other drafts.'}
    </>
  );
  if (draft === undefined && inForce) {
    return [
      warnings > 0 ? 'warn' : 'good',
      <>
        Saved. <UserText>{inForce.policy.name}</UserText> <code>{inForce.hash.slice(0, 8)}</code> is in force
        {action?.kind === 'unchanged' ? ', and there was no change to save.' : '.'}
        {warnings > 0 && ` It has ${counted(warnings, 'warning')}, listed below the editor.`}
        {replaced}
      </>,
    ];
  }
  const atRisk = draftAtRisk && ' This browser has no room for the draft, so a reload will lose it.';
  if (error) {
    const unsaved = action?.kind === 'refused' && ' Not saved: the policy in force is unchanged.';
    return [
      'bad',
      <>
        <UserText>{formatDiagnostic(error)}</UserText>
        {unsaved}
        {replaced}
        {atRisk}
      </>,
    ];
  }
  const overtaken =
    inForce &&
    begunFrom !== undefined &&
    begunFrom !== inForce.hash &&
    ' Another policy was put in force after this draft was begun, and saving replaces it. Compare them under Versions.';
  return [
    atRisk || overtaken ? 'warn' : 'info',
    <>
      Unsaved draft. It decides nothing until you save it.{replaced}
      {overtaken}
      {atRisk}
    </>,
  ];
}

/** The saved text under a name of its own, if it is no longer the sample's and yet has the sample's name. */
function useRenamed(): string | undefined {
  const text = usePolicy(({ draft, inForce }) => (draft === undefined ? inForce?.policy.text : undefined));
  const renamed = text === undefined || text === SHOP_POLICY ? text : withOwnName(text);
  return renamed === text ? undefined : renamed;
}

/** It begins with `Saved` only when the editor's text is in force. */
export function PolicyStatus() {
  const [tone, words] = useStanding();
  const { action } = useEditorAction();
  const undo = action?.kind === 'replaced' && <Button onClick={() => undoReplacing(action)}>Undo</Button>;
  const renamed = useRenamed();
  const rename = renamed !== undefined && (
    <Button
      title="It still has the sample’s name. For any other, change its policy line."
      onClick={() => {
        setDraft(renamed);
        void saveDraft();
      }}
    >
      Rename to my-agents
    </Button>
  );
  return (
    <Status name="Policy status" tone={tone} actions={undo || rename}>
      {words}
    </Status>
  );
}
