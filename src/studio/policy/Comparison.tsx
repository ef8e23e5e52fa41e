import { unifiedMergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { History, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { sha256 } from '../../core/call/sha256';
import { codePointName, INVISIBLE } from '../../core/call/visible';
import { policyText } from '../../storage/indexeddb/policies';
import { Button, IconButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { useLoaded } from '../kit/use-loaded';
import { draftText, usePolicy, withPlainBreaks } from '../policy-store';
import { replaceDraft } from './actions';
import { policyLook } from './editor/language';
import type { Version } from './Versions';
import './comparison.css';

/** Undefined if storage no longer holds the text that was saved. */
async function verifiedText(hash?: string): Promise<string | undefined> {
  const text = hash && (await policyText(hash).catch(() => undefined));
  return text !== undefined && (await sha256(text)) === hash ? withPlainBreaks(text) : undefined;
}

/** A past version beside the editor's text, or beside the version before it. */
export default function Comparison({ version, onClose }: { version: Version; onClose: () => void }) {
  const edited = withPlainBreaks(usePolicy(draftText));
  const editedName = usePolicy(({ draft }) => (draft === undefined ? 'the policy in force' : 'the draft'));
  const [chosen, setChosen] = useState<'earlier' | 'edited'>();
  const { number, hash, follows } = version;
  const texts = useLoaded(() => Promise.all([verifiedText(hash), verifiedText(follows)]), [hash, follows]).value;

  if (!texts) return <div className="pane policy-comparison" />;
  const [own, earlier] = texts;
  const against = earlier === undefined ? 'edited' : (chosen ?? (own === edited ? 'earlier' : 'edited'));
  const goBack = () => {
    replaceDraft(`version ${number}`, own);
    onClose();
  };
  return (
    <section className="pane policy-comparison" aria-label={`Version ${number}`} ref={bringIntoView}>
      <header className="row">
        <select
          className="input"
          aria-label="Changes to show"
          value={against}
          onChange={(event) => setChosen(event.currentTarget.value as typeof against)}
        >
          <option value="edited">
            From version {number} to {editedName}
          </option>
          {earlier !== undefined && (
            <option value="earlier">
              From version {number - 1} to version {number}
            </option>
          )}
        </select>
        <span className="grow" />
        {own !== undefined && own !== edited && (
          <Button icon={History} title="It becomes the draft, for you to save" onClick={goBack}>
            Go back to this version
          </Button>
        )}
        <IconButton icon={X} label="Back to the editor" onClick={onClose} />
      </header>
      {own === undefined ? (
        <Notice tone="bad">
          The text of version {number} is missing or was altered in storage. A downloaded journal has it under
          policies/.
        </Notice>
      ) : against === 'earlier' ? (
        <Diff before={earlier ?? ''} after={own} />
      ) : (
        <Diff before={own} after={edited} />
      )}
    </section>
  );
}

/** Removed lines are drawn outside the editor's own marking of invisible characters. */
function spelledOut(text: string): string {
  return text.replace(INVISIBLE, (character) => `[${codePointName(character)}]`);
}

/** On a phone the list of versions is below, and the comparison would open out of sight. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function Diff({ before, after }: { before: string; after: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: spelledOut(after),
      extensions: [
        policyLook,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ 'aria-label': 'Changes', tabindex: '0' }),
        unifiedMergeView({
          original: spelledOut(before),
          mergeControls: false,
          gutter: false,
          collapseUnchanged: before === after ? undefined : { margin: 4, minSize: 12 },
          diffConfig: { scanLimit: 5000, timeout: 80 },
        }),
      ],
    });
    return () => view.destroy();
  }, [before, after]);
  return (
    <>
      {before === after && <Notice>The two texts are the same.</Notice>}
      <div className="policy-code" ref={parent} />
    </>
  );
}
