import { Ban, CircleCheck, CircleHelp, Hand, type LucideIcon, ShieldCheck, TriangleAlert, User } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Decision } from '../../../core/call/decision';
import { hiddenInside } from '../../../core/call/masked';
import type { JournalRecord } from '../../../core/journal/record';
import { ERROR_ANSWER_REMEDY, hasFailed, isErrorAnswer } from '../../../policy/error-answers';
import { concernWords } from '../../../policy/explain/concern-words';
import { outcomeSentences, personSentences } from '../../../policy/explain/record-sentences';
import { groundWords, whatWasDone } from '../../../policy/explain/record-story';
import { AnswerView } from '../../kit/AnswerView';
import type { Tone } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { LongText, UserText } from '../../kit/UserText';
import './story.css';

/** What was done to what, why it was held, who answered, and the error if any. */
export function Story({ record, onRule }: { record: JournalRecord; onRule: () => void }) {
  const { decision, person, outcome, imported } = record;
  const { did, object, kind } = whatWasDone(record);
  const failed = hasFailed(record);
  const second = person?.decision?.effect === 'block' ? person.decision : undefined;
  return (
    <div className="story stack">
      <p className={`story-headline clamp ${kind}`}>
        <UserText>{did}</UserText>{' '}
        <UserText className={kind === 'other' ? 'mono muted truncate' : 'mono'}>{object}</UserText>
      </p>
      <ul aria-label="What happened">
        <Decided decision={decision} title={TITLES[decision.effect][imported ? 1 : 0]} onRule={onRule} />
        {person && (
          <Step icon={User}>
            <LongText>{personSentences({ ...person, decision: undefined }).join(' ')}</LongText>
          </Step>
        )}
        {second && <Decided decision={second} title="Blocked after the approval" onRule={onRule} />}
        <Step icon={failed ? TriangleAlert : (ENDS[outcome.status] ?? CircleHelp)} tone={failed ? 'bad' : undefined}>
          <LongText>{outcomeSentences(outcome).join(' ')}</LongText>
          {failed && outcome.answer !== undefined && outcome.answer !== '' && (
            <div className="story-error" role="group" aria-label="Error" tabIndex={0}>
              <AnswerView value={outcome.answer} hidden={hiddenInside('/outcome/answer', record)} />
            </div>
          )}
          {isErrorAnswer(outcome) && (
            <p className="muted small">This reads as an error, but counts as a success. {ERROR_ANSWER_REMEDY}</p>
          )}
        </Step>
      </ul>
    </div>
  );
}

const TITLES = {
  allow: ['Allowed', 'The policy would allow it'],
  ask: ['Held for a person', 'The policy would ask'],
  block: ['Blocked', 'The policy would block it'],
};
const LOOKS = {
  allow: { icon: ShieldCheck, tone: 'good' },
  ask: { icon: Hand, tone: 'warn' },
  block: { icon: Ban, tone: 'bad' },
} as const;
const ENDS: Record<string, LucideIcon> = { ok: CircleCheck, 'not-sent': Ban };

function Decided({ decision, title, onRule }: { decision: Decision; title?: string; onRule: () => void }) {
  const { effect, rule } = decision;
  const reasons = effect === 'ask' ? concernWords(decision) : [{ what: groundWords(decision), more: undefined }];
  return (
    <Step {...LOOKS[effect]}>
      <p className="baseline">
        <strong className="grow">{title}</strong>{' '}
        <LinkButton className="small" onClick={onRule}>
          {rule ? 'See the rule' : 'See why'}
        </LinkButton>
      </p>
      {reasons.map(({ what, more }, index) => (
        <div key={index}>
          <LongText>{what}</LongText>{' '}
          {more !== undefined && (
            <p className="muted">
              <LongText limit={300}>{more}</LongText>
            </p>
          )}
        </div>
      ))}
    </Step>
  );
}

function Step({ icon: Icon, tone = 'neutral', children }: { icon: LucideIcon; tone?: Tone; children: ReactNode }) {
  return (
    <li className={`with-icon tone-${tone}`}>
      <Icon aria-hidden />
      <div>{children}</div>
    </li>
  );
}
