import { hiddenInside } from '../../../core/call/masked';
import type { Json } from '../../../core/call/json';
import { ANY_INDEX } from '../../../core/call/path';
import { quoted } from '../../../core/call/visible';
import { argumentTerm, columnTerm } from '../../../journal/search/edit';
import type { JournalRecord } from '../../../core/journal/record';
import { ERROR_ANSWER_REMEDY, isErrorAnswer } from '../../../policy/error-answers';
import { hasMoreConcerns } from '../../../policy/explain/concern-words';
import {
  decisionSentences,
  importedSentence,
  outcomeSentences,
  personSentences,
} from '../../../policy/explain/record-sentences';
import { AnswerView } from '../../kit/AnswerView';
import { Concerns } from '../../kit/Concerns';
import { JsonView } from '../../kit/JsonView';
import { Notice } from '../../kit/Notice';
import { LongText } from '../../kit/UserText';
import { DownloadReceipt } from '../check/DownloadReceipt';
import { hrefToMatches, showMatches } from '../filter/filter-links';
import { AnswersRead, Proofs, RulesTried } from './Grounds';
import { KeepAsTest } from './KeepAsTest';
import { Titled } from './Titled';
import { PolicyLink, PolicyListing } from './PolicyText';
import { RecordFacts } from './RecordFacts';
import { Request } from './Request';

const LINES_AROUND = 2;

export function Why({ record }: { record: JournalRecord }) {
  const { action, decision, person, outcome, imported, policy } = record;
  const [headline = '', ...reasons] = decisionSentences(decision, Boolean(imported));
  const story = [reasons, person ? personSentences(person) : [], outcomeSentences(outcome)];
  return (
    <>
      {imported && (
        <Notice tone="info">
          <LongText>{importedSentence(imported)}</LongText>
        </Notice>
      )}
      <div className="story">
        {[headline, ...story.map((sentences) => sentences.join(' '))].map(
          (text, index) =>
            text !== '' && (
              <p key={index}>
                <LongText>{text}</LongText>
              </p>
            ),
        )}
      </div>
      <Request record={record} />
      {hasMoreConcerns(decision) && (
        <Titled title="What was asked about">
          <Concerns decision={decision} />
        </Titled>
      )}
      <KeepAsTest record={record}>
        <Related record={record} />
      </KeepAsTest>
      <DownloadReceipt seq={record.seq} />

      <Titled title="The policy that decided" aside={<PolicyLink record={record} />}>
        <PolicyListing record={record} around={LINES_AROUND} />
      </Titled>
      <Titled title="Arguments" aside="click a value for the calls that share it">
        <ArgumentsView record={record} pointer="/action/arguments" value={action.arguments} />
      </Titled>
      {person?.arguments !== undefined && (
        <Titled title="As the approver changed them">
          <ArgumentsView record={record} pointer="/person/arguments" value={person.arguments} />
        </Titled>
      )}
      <AnswersRead decision={decision} />
      <Proofs decision={decision} policyHash={policy.hash} />
      <RulesTried decision={decision} policyHash={policy.hash} />

      {person?.decision && (
        <div className="second-decision">
          <Titled title="The second decision" aside="after the approval, when only block stops a call">
            <p>
              <LongText>{decisionSentences(person.decision).join(' ')}</LongText>
            </p>
          </Titled>
          <AnswersRead decision={person.decision} />
          <Proofs decision={person.decision} policyHash={policy.hash} />
          <RulesTried decision={person.decision} policyHash={policy.hash} />
        </div>
      )}
      {outcome.answer !== undefined && (
        <Titled title="Answer">
          <AnswerView value={outcome.answer} hidden={hiddenInside('/outcome/answer', record)} />
          {isErrorAnswer(outcome) && (
            <p className="muted small">This reads as an error, but counts as a success. {ERROR_ANSWER_REMEDY}</p>
          )}
        </Titled>
      )}
      <Titled title="Record">
        <RecordFacts record={record} />
      </Titled>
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

function ArgumentsView({ record, pointer, value }: { record: JournalRecord; pointer: string; value: Json }) {
  const pick = (steps: (string | number)[], scalar: Exclude<Json, object>) => {
    const path = steps.map((step) => (typeof step === 'number' ? ANY_INDEX : step));
    showMatches(argumentTerm(path, scalar));
  };
  return (
    <JsonView
      value={value}
      hidden={hiddenInside(pointer, record)}
      onPick={typeof value === 'object' ? pick : undefined}
      pickTitle="List the calls with this value"
    />
  );
}
