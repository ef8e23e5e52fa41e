import { useEffect, useState } from 'react';
import { counted } from '../../core/call/wording';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { UserText } from '../kit/UserText';
import { draftText, usePolicy } from '../policy-store';
import { openLeftDraft, useEditorAction } from './actions';
import { leftDrafts, removeLeftDraft, type StoredDraft } from './kept-draft';
import { textLines } from '../../core/text/lines';
import './short-list.css';

const LONGEST_PREVIEW = 80;

/** The first line that the policy in force does not have. */
function previewOf(draft: string, saved = ''): string {
  const known = new Set(textLines(saved));
  return (draft.split('\n').find((line) => line.trim() !== '' && !known.has(line)) ?? '').slice(0, LONGEST_PREVIEW);
}

/** The drafts that closed tabs left, other than the one in the editor. */
export function LeftDrafts() {
  const text = usePolicy(draftText);
  const saved = usePolicy(({ inForce }) => inForce?.policy.text);
  const { action } = useEditorAction();
  const [drafts, setDrafts] = useState<StoredDraft[]>([]);
  const refresh = () => void leftDrafts().then(setDrafts);
  useEffect(() => {
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [action]);

  const others = drafts.filter(({ draft }) => draft !== text && draft !== saved);
  if (others.length === 0) return null;
  const open = (left: StoredDraft) => void openLeftDraft(left).then(refresh);
  const remove = (left: StoredDraft) => {
    removeLeftDraft(left.key);
    refresh();
  };
  return (
    <Notice>
      <details>
        <summary>This browser holds {counted(others.length, 'other draft')}.</summary>
        <ul className="short-list" aria-label="Other drafts">
          {others.map((left) => (
            <li key={left.key} className="row">
              {left.time !== undefined && <Time value={left.time} />}
              <UserText className="grow mono truncate">{previewOf(left.draft, saved)}</UserText>
              <Button onClick={() => open(left)}>Open this draft</Button>
              <Button kind="quiet" onClick={() => remove(left)}>
                Remove this draft
              </Button>
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
