import { Download, FolderOpen, Trash2 } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, useState } from 'react';
import { mayHavePreviousRecipe } from '../../policy/recipes/recognise';
import { Button, FileButton, IconButton } from '../kit/Button';
import { TextField } from '../kit/Field';
import { saveFile } from '../kit/save-file';
import { draftText, usePolicy } from '../policy-store';
import { hrefTo } from '../route';
import { useReplayChoice } from '../tests/replay-store';
import { openPolicyFile, replaceDraft, saveDraft, useChangeNote, useEditorAction } from './actions';
import { CountsBar, CountsList } from './Counts';
import { useCounting } from './counts-store';
import { DraftButtons, DraftStatus } from './DraftFromJournal';
import { editor, goToLine } from './editor/editor';
import { LeftDrafts } from './LeftDrafts';
import { PolicyStatus } from './PolicyStatus';
import { Problems } from './Problems';
import { useReviewing } from './review-store';
import { SaveAnyway } from './SaveAnyway';
import { SyntaxReference } from './SyntaxReference';
import { type Version, Versions } from './Versions';
import './counts.css';
import './policy.css';

const Comparison = lazy(() => import('./Comparison'));

const RecipeOffer = lazy(() => import('./RecipeOffer'));

const ASIDES = ['Syntax', 'Versions', 'Counts'] as const;

export default function PolicyTab() {
  const hasDraft = usePolicy(({ draft }) => draft !== undefined);
  const inForce = usePolicy((state) => state.inForce?.policy.text ?? '');
  const [aside, setAside] = useState<(typeof ASIDES)[number]>('Syntax');
  const [compared, setCompared] = useState<Version>();
  const { action } = useEditorAction();
  useReviewing();
  useCounting();

  useEffect(() => {
    const saveByKey = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== 's')
        return;
      event.preventDefault();
      setCompared(undefined);
      void saveDraft();
    };
    addEventListener('keydown', saveByKey);
    return () => removeEventListener('keydown', saveByKey);
  }, []);

  const backToEditor = () => {
    setCompared(undefined);
    editor.focus();
  };
  const inEditor = (work: Promise<void>) => void work.then(() => setCompared(undefined));
  return (
    <div className="policy-tab">
      <div className="pane policy-main">
        <div className="policy-bar row">
          <Button kind="primary" aria-keyshortcuts="Control+S Meta+S" onClick={() => inEditor(saveDraft())}>
            Save policy
          </Button>
          <FileButton icon={FolderOpen} onFiles={([file]) => file && inEditor(openPolicyFile(file))}>
            Open a policy
          </FileButton>
          <DraftButtons />
          <IconButton
            icon={Download}
            label="Download this text"
            onClick={() => saveFile(new Blob([draftText()], { type: 'text/plain' }), 'policy.txt')}
          />
          <span className="grow" />
          {hasDraft && (
            <>
              <a
                className="button quiet policy-test"
                href={hrefTo({ tab: 'tests' })}
                onClick={() => useReplayChoice.setState({ subject: 'draft' })}
              >
                Test the draft
              </a>
              <Button kind="quiet" icon={Trash2} onClick={() => replaceDraft('the policy in force')}>
                <span className="policy-discard">Discard the draft</span>
              </Button>
            </>
          )}
        </div>
        <ChangeNote />
        <PolicyStatus />
        <DraftStatus />
        <LeftDrafts />
        {action?.kind === 'held' && (
          <SaveAnyway
            warnings={action.warnings}
            onClose={() => useEditorAction.setState({ action: undefined })}
            onSave={() => void saveDraft({ anyway: true })}
          />
        )}
        <Suspense>{mayHavePreviousRecipe(inForce) && <RecipeOffer inForce={inForce} />}</Suspense>
        <div className="policy-work">
          <div className="pane policy-editing" onFocus={() => setCompared(undefined)}>
            <Editor />
            <CountsBar />
            <Problems />
          </div>
          <Suspense>
            {compared && <Comparison key={compared.number} version={compared} onClose={backToEditor} />}
          </Suspense>
        </div>
      </div>
      <div className="pane policy-aside">
        <div className="policy-bar row" role="group" aria-label="Beside the editor">
          {ASIDES.map((name) => (
            <Button key={name} kind="quiet" aria-pressed={name === aside} onClick={() => setAside(name)}>
              {name}
            </Button>
          ))}
        </div>
        <section aria-label={aside} tabIndex={0}>
          {aside === 'Syntax' && <SyntaxReference />}
          {aside === 'Versions' && <Versions chosen={compared} onChoose={setCompared} />}
          {aside === 'Counts' && <CountsList />}
        </section>
      </div>
    </div>
  );
}

function ChangeNote() {
  const { by, reason } = useChangeNote();
  return (
    <div className="policy-bar policy-note row" role="group" aria-label="Recorded with the next save">
      <TextField
        label="Saved by"
        placeholder="No name"
        maxLength={100}
        value={by}
        onValue={(typed) => useChangeNote.setState({ by: typed })}
      />
      <TextField
        label="Reason for the change"
        placeholder="Optional. Both go into the journal and reports."
        maxLength={500}
        value={reason}
        onValue={(typed) => useChangeNote.setState({ reason: typed })}
      />
    </div>
  );
}

function Editor() {
  const parent = useRef<HTMLDivElement>(null);
  const wantedLine = usePolicy((state) => state.wantedLine);

  useEffect(() => {
    parent.current?.append(editor.dom);
    editor.dispatch({ scrollIntoView: true });
    return () => editor.dom.remove();
  }, []);

  useEffect(() => {
    if (wantedLine === undefined) return;
    goToLine(wantedLine);
    usePolicy.setState({ wantedLine: undefined });
  }, [wantedLine]);

  return <div className="policy-code" ref={parent} />;
}
