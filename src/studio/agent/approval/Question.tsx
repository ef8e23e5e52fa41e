import { type MouseEvent, useEffect, useId, useRef, useState } from 'react';
import type { Answer } from '../../../core/guard/deps';
import { applyEdits } from '../../../core/guard/edits';
import type { PendingCall } from '../../../core/guard/store';
import { decisionSentences } from '../../../policy/explain/record-sentences';
import { answerCall } from '../../guard';
import { Concerns } from '../../kit/Concerns';
import { TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { LongText } from '../../kit/UserText';
import { useApprover } from './approver';
import { useOffer, Verdicts } from './Verdicts';
import { LeadingRequest, useOrigins, ValueOrigins } from './Origins';
import { QuestionArguments } from './QuestionArguments';
import { QuestionHeading } from './QuestionHeading';
import { RunAnswers, useRunAnswers } from './RunAnswers';
import { type Typed, useTyped } from './typed-store';
import { useSteady } from './use-steady';

interface QuestionProps {
  call: PendingCall;
  /**
   * `brief` shows only the call and its verdicts, until the person asks for more. `first` heads a long queue, and
   * leaves the run's answers folded.
   */
  form: 'full' | 'first' | 'brief';
  /** A link led to this one. */
  linked: boolean;
  onAnswered: () => void;
}

/** One waiting call, with all that a person needs to approve, change or refuse it. */
export function Question({ call, form, linked, onAnswered }: QuestionProps) {
  const { draft, deadline = 0, owner } = call;
  const { action, decision } = draft;
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const approver = useApprover();
  const typed = useTyped((all) => all[draft.id]);
  const { note = '', edited, dropped } = typed ?? {};
  const type = (change: Typed) => useTyped.setState({ [draft.id]: { ...typed, ...change } });
  const open = form !== 'brief' || linked || typed !== undefined;
  const answers = useRunAnswers(action, open);
  const offer = useOffer(draft);
  const origins = useOrigins(draft);
  const { steady, stillSteady } = useSteady(
    card,
    `${open} ${origins ? origins.requests.length + origins.values.length : 0} ${answers?.length ?? 0} ${offer?.covers.join() ?? ''}`,
  );
  // An answer that went to a tab which then closed must be given again.
  const [answeredTo, setAnsweredTo] = useState<string>();

  useEffect(() => {
    if (!linked) return;
    card.current?.scrollIntoView({ block: 'start' });
    card.current?.focus({ preventScroll: true });
  }, [linked]);

  const problem = edited === undefined ? undefined : applyEdits(action.arguments, action.arguments, edited).problem;
  const answer = (given: Pick<Answer, 'verdict' | 'remember'>, event: MouseEvent) => {
    if (event.detail > 1 || !stillSteady()) return;
    setAnsweredTo(owner);
    const changes = given.verdict === 'approved' ? edited : undefined;
    answerCall(draft.id, action.operation, { ...given, name: approver.name, note, arguments: changes });
    onAnswered();
    approver.remember();
  };
  const showDetails = () => {
    type({});
    card.current?.focus();
  };

  return (
    <article ref={card} tabIndex={-1} className="question" aria-labelledby={titleId}>
      <QuestionHeading id={titleId} action={action} deadline={deadline} onDetails={open ? undefined : showDetails} />
      <div className="stack question-body">
        <Concerns decision={decision} />
        {origins && <LeadingRequest origins={origins} />}
        {dropped && (
          <Notice tone="warn" role="alert">
            Your changes to the arguments were dropped in the reload, since they were unfinished or held a secret. These
            are the agent’s own.
          </Notice>
        )}
        <QuestionArguments
          call={call}
          withTools={open}
          edited={edited}
          problem={problem}
          onEdit={(text) => type({ edited: text, dropped: false })}
        />
        {origins && edited === undefined && <ValueOrigins origins={origins} />}
        {open && (
          <>
            <details className="question-rule">
              <summary className="muted small">The rule and its values</summary>
              <p>
                <LongText>{decisionSentences({ ...decision, because: undefined }).join(' ')}</LongText>
              </p>
              {decision.concerns?.slice(1).map(({ rule }) => (
                <p key={rule?.line}>
                  Also line {rule?.line}: <LongText>{rule?.text ?? ''}</LongText>
                </p>
              ))}
            </details>
            {answers && <RunAnswers action={action} records={answers} folded={form === 'first'} />}
            <div className="fields">
              <TextField
                {...approver.field}
                hint={approver.field.required && 'This studio takes no answer without it.'}
              />
              <TextField label="Note" placeholder="Optional" value={note} onValue={(text) => type({ note: text })} />
            </div>
          </>
        )}
        <div className="question-folded">
          <Notice tone="warn">Part of this call is folded away. Open each “more” above to see all of it.</Notice>
        </div>
      </div>
      <Verdicts
        offer={offer}
        locked={!steady || answeredTo === owner || approver.missing}
        edit={edited === undefined ? undefined : problem === undefined ? 'valid' : 'invalid'}
        onAnswer={answer}
      />
    </article>
  );
}
