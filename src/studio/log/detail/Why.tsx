import { useRef } from 'react';
import { hiddenInside } from '../../../core/call/masked';
import type { Json } from '../../../core/call/json';
import { ANY_INDEX } from '../../../core/call/path';
import { quoted } from '../../../core/call/visible';
import { argumentTerm, columnTerm } from '../../../journal/search/edit';
import type { JournalRecord } from '../../../core/journal/record';
import { hasFailed } from '../../../policy/error-answers';
import { decisionSentences, importedSentence } from '../../../policy/explain/record-sentences';
import { CallView } from '../../agent/approval/CallView';
import { AnswerView } from '../../kit/AnswerView';
import { LongText } from '../../kit/UserText';
import { hrefToMatches, showMatches } from '../links';
import { TIME_SET_BACK } from '../time-set-back';
import { Grounds } from './Grounds';
import { KeepAsTest } from './KeepAsTest';
import { PolicyLink, PolicyListing, type RecordAndPolicy } from './PolicyText';
import { Titled } from './Titled';
import { RecordFacts } from './RecordFacts';
import { Request } from './Request';
import { Story } from './Story';

const LINES_AROUND = 2;

export function Why({ record, policy }: RecordAndPolicy) {
  const { decision, person, outcome, imported } = record;
  const rule = useRef<HTMLDivElement>(null);
  const showRule = () => {
    rule.current?.scrollIntoView({ block: 'start' });
    rule.current?.focus({ preventScroll: true });
  };
  return (
    <>
      <Story record={record} onRule={showRule} />
      {imported && (
        <p className="muted small">
          <LongText>{importedSentence(imported)}</LongText>
        </p>
      )}
      <Request record={record} />
      <ArgumentsView record={record} of="action" />
      <ArgumentsView record={record} of="person" />
      {outcome.answer !== undefined && !hasFailed(record) && (
        <Titled title="Answer">
          <AnswerView value={outcome.answer} hidden={hiddenInside('/outcome/answer', record)} />
        </Titled>
      )}
      <KeepAsTest record={record}>
        <Related record={record} />
      </KeepAsTest>

      <div ref={rule} className="detail-rule" tabIndex={-1}>
        <Titled title="The policy that decided" aside={<PolicyLink record={record} />}>
          <p>
            <LongText>{decisionSentences(decision, Boolean(imported)).join(' ')}</LongText>
          </p>
          <PolicyListing record={record} policy={policy} around={LINES_AROUND} />
        </Titled>
      </div>
      <Grounds decision={decision} policy={policy} />

      {person?.decision && (
        <div className="second-decision stack">
          <Titled title="The second decision" aside="after the approval, when only block stops a call">
            <p>
              <LongText>{decisionSentences(person.decision).join(' ')}</LongText>
            </p>
          </Titled>
          <Grounds decision={person.decision} policy={policy} />
        </div>
      )}
      <RecordFacts record={record} />
    </>
  );
}

export function WhyTimeSetBack({ record }: { record: JournalRecord }) {
  return (
    <>
      <p className="story-headline">{TIME_SET_BACK}</p>
      <p>
        <LongText>{record.decision.because ?? ''}</LongText> This record is not a call, and nothing was blocked.
      </p>
      <RecordFacts record={record} />
    </>
  );
}

function Related({ record: { id, action, decision, person } }: { record: JournalRecord }) {
  const { rule, by } = decision;
  const given = [person?.approvals ?? person?.approval ?? []].flat();
  return (
    <>
      {typeof action.run === 'string' && (
        <a className="button" href={hrefToMatches(columnTerm('run', action.run))}>
          Same run
        </a>
      )}
      <a className="button" href={hrefToMatches(rule ? columnTerm('rule', rule.text) : columnTerm('by', by))}>
        {rule ? 'Same rule' : `Others by ${by}`}
      </a>
      {person?.remembered && (
        <a className="button" href={hrefToMatches(`verdict:approved-earlier ${quoted(id)}`)}>
          The calls that it covered
        </a>
      )}
      {given.map((approval, index) => (
        <a key={approval} className="button" href={hrefToMatches(`verdict:approved ${quoted(approval)}`)}>
          {given.length === 1 ? 'The earlier approval' : `Earlier approval ${index + 1}`}
        </a>
      ))}
    </>
  );
}

function ArgumentsView({ record, of }: { record: JournalRecord; of: 'action' | 'person' }) {
  const value = record[of]?.arguments;
  if (value === undefined) return null;
  const pick = (steps: (string | number)[], scalar: Exclude<Json, object>) => {
    const path = steps.map((step) => (typeof step === 'number' ? ANY_INDEX : step));
    showMatches(argumentTerm(path, scalar));
  };
  return (
    <Titled title={of === 'action' ? 'Arguments' : 'As the approver changed them'}>
      <CallView
        operation={record.action.operation}
        value={value}
        hidden={hiddenInside(`/${of}/arguments`, record)}
        onPick={typeof value === 'object' ? pick : undefined}
        pickTitle="List the calls with this value"
      />
    </Titled>
  );
}
