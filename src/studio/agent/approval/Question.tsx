import { Check, ChevronDown, X } from 'lucide-react';
import { type MouseEvent, useEffect, useId, useRef, useState } from 'react';
import type { Action } from '../../../core/call/action';
import type { Answer } from '../../../core/guard/deps';
import { applyEdits } from '../../../core/guard/edits';
import type { PendingCall } from '../../../core/guard/store';
import { decisionSentences } from '../../../policy/explain/record-sentences';
import { answerCall } from '../../guard';
import { Button } from '../../kit/Button';
import { TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { LongText, UserText } from '../../kit/UserText';
import { useApprover } from './approver';
import { QuestionArguments } from './QuestionArguments';
import { RunAnswers, useRunAnswers } from './RunAnswers';
import { TimeLeft } from './TimeLeft';
import { useTyped } from './typed-store';
import { useSteady } from './use-steady';

interface QuestionProps {
  call: PendingCall;
  /** Shows only the call and its verdicts, until the person asks for more. */
  brief: boolean;
  /** A link led to this one. */
  linked: boolean;
  onAnswered: () => void;
}

/** One waiting call, with all that a person needs to approve, change or refuse it. */
export function Question({ call, brief, linked, onAnswered }: QuestionProps) {
  const { draft, deadline = 0, owner } = call;
  const { action, decision } = draft;
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const approver = useApprover();
  const typed = useTyped((all) => all[draft.id]);
  const { note = '', edited } = typed ?? {};
  const type = (change: typeof typed) => useTyped.setState({ [draft.id]: { ...typed, ...change } });
  const open = !brief || linked || typed !== undefined;
  const answers = useRunAnswers(action, open);
  const { steady, stillSteady } = useSteady(card, `${open} ${answers?.length ?? 0}`);
  // An answer that went to a tab which then closed must be given again.
  const [answeredTo, setAnsweredTo] = useState<string>();

  useEffect(() => {
    if (!linked) return;
    card.current?.scrollIntoView({ block: 'start' });
    card.current?.focus({ preventScroll: true });
  }, [linked]);

  const problem = edited === undefined ? undefined : applyEdits(action.arguments, action.arguments, edited).problem;
  const locked = !steady || answeredTo === owner || approver.missing;
  const answer = (verdict: Answer['verdict']) => (event: MouseEvent) => {
    if (event.detail > 1 || !stillSteady()) return;
    setAnsweredTo(owner);
    const changes = verdict === 'approved' ? edited : undefined;
    answerCall(draft.id, action.operation, { verdict, name: approver.name, note, arguments: changes });
    onAnswered();
    approver.remember();
  };

  return (
    <article
      ref={card}
      tabIndex={-1}
      className={`question stack ${open ? '' : 'brief-question'}`}
      aria-labelledby={titleId}
    >
      <div>
        <div className="row">
          <h3 id={titleId} className="grow">
            <LongText limit={200}>{action.operation}</LongText>
          </h3>
          <TimeLeft deadline={deadline} />
        </div>
        <Origin action={action} />
      </div>
      {decision.because !== undefined && (
        <p className="question-because">
          <LongText>{decision.because}</LongText>
        </p>
      )}
      <QuestionArguments
        call={call}
        withTools={open}
        edited={edited}
        problem={problem}
        onEdit={(text) => type({ edited: text })}
      />
      {open && (
        <>
          {answers && <RunAnswers action={action} records={answers} />}
          <p className="muted">
            <LongText>{decisionSentences({ ...decision, because: undefined }).join(' ')}</LongText>
          </p>
          <div className="fields">
            <TextField
              label="Your name"
              placeholder={approver.required ? 'Required' : 'Optional'}
              required={approver.required}
              hint={approver.required ? 'This studio takes no answer without it.' : undefined}
              value={approver.name}
              onValue={approver.setName}
            />
            <TextField label="Note" placeholder="Optional" value={note} onValue={(text) => type({ note: text })} />
          </div>
        </>
      )}
      <div className="question-folded">
        <Notice tone="warn">Part of this call is folded away. Open each “more” above to see all of it.</Notice>
      </div>
      <div className="question-verdicts">
        {!open && (
          <Button
            kind="quiet"
            icon={ChevronDown}
            onClick={() => {
              type({});
              card.current?.focus();
            }}
          >
            Details
          </Button>
        )}
        <Button kind="danger" icon={X} disabled={locked} onClick={answer('refused')}>
          Refuse
        </Button>
        <Button kind="primary" icon={Check} disabled={locked || problem !== undefined} onClick={answer('approved')}>
          Approve
        </Button>
      </div>
    </article>
  );
}

/** Who asks, from where, and about what. */
function Origin({ action: { agent, service, via, cwd, labels = {} } }: { action: Action }) {
  const outside = via === 'relay' || via?.includes('://') ? via : undefined;
  const facts = [['via', outside], ['in', cwd], ...Object.entries(labels).filter(([name]) => name !== 'call')];
  return (
    <>
      <p className="muted">
        Agent <UserText>{agent}</UserText> wants to{' '}
        {outside && service === agent ? (
          'use a tool of its own'
        ) : (
          <>
            call the service <UserText>{service}</UserText>
          </>
        )}
        .
      </p>
      <dl className="question-facts small">
        {facts.map(
          ([name = '', text], index) =>
            text !== undefined && (
              <div key={index} className={index < 2 ? undefined : 'question-label'}>
                <dt>
                  <UserText>{name}</UserText>
                </dt>
                <dd className="mono">
                  <UserText>{text}</UserText>
                </dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}
