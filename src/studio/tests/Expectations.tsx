import { Check, X } from 'lucide-react';
import { counted, formatNumber } from '../../core/call/wording';
import type { ExpectationResult } from '../../policy/expectations';
import { formatDiagnostic } from '../../core/syntax/diagnostic';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { Status } from '../kit/Notice';
import { useLoaded } from '../kit/use-loaded';
import { LongText, UserText } from '../kit/UserText';
import { draftText, showPolicyLine, usePolicy } from '../policy-store';
import type { Tested } from '../../jobs/review.worker';
import { lastingWorker } from '../../jobs/threads';
import { Explanation } from './Explanation';
import { LineLink } from './LineLink';
import { Paged } from './Paged';

/** The `expect` lines of the editor's text, failures first. */
export function Expectations() {
  const text = usePolicy(draftText);
  const subject = usePolicy(({ draft }) => (draft === undefined ? 'the saved policy' : 'the unsaved draft'));
  const tested = useLoaded<Tested>(() => lastingWorker('review').test(text), [text], text).value;
  const results = tested?.ok ? tested.results.toSorted((a, b) => Number(a.passed) - Number(b.passed)) : [];
  return (
    <Card title="Expectations" about={`The tests written in ${subject}. They do not use the journal.`}>
      <Status name="Expectations result" {...(tested && summaryOf(tested, subject))} />
      {results.length > 0 && (
        <Paged items={results} first={12} className="ruled">
          {(result) => <Result {...result} />}
        </Paged>
      )}
    </Card>
  );
}

function summaryOf(tested: Tested, subject: string): Omit<Parameters<typeof Status>[0], 'name'> {
  if (!tested.ok) {
    const [error] = tested.diagnostics;
    return {
      tone: 'bad',
      children: (
        <UserText>{`Nothing was tested, as ${subject} has an error. ${error ? formatDiagnostic(error) : ''}`}</UserText>
      ),
      actions: <Button onClick={() => showPolicyLine(error?.line ?? 1)}>Show the line</Button>,
    };
  }
  const { length } = tested.results;
  if (length === 0) {
    return {
      children: (
        <>
          There are none yet. Open a record in Log and choose Keep as a test, or write a line such as{' '}
          <code>{'expect block create_refund with {"amount": 900000}'}</code>.
        </>
      ),
    };
  }
  const failed = tested.results.filter(({ passed }) => !passed).length;
  const share = `${formatNumber(failed || length)} of ${counted(length, 'expectation')}`;
  return failed > 0 ? { tone: 'bad', children: `${share} failed.` } : { tone: 'good', children: `${share} passed.` };
}

function Result({ expectation, decision, passed }: ExpectationResult) {
  return (
    <div className="expectation">
      <Badge tone={passed ? 'good' : 'bad'} icon={passed ? Check : X} bare>
        {passed ? 'pass' : 'fail'}
      </Badge>
      <LineLink line={expectation.line} />
      <div>
        <code>
          <LongText limit={200}>{expectation.text}</LongText>
        </code>
        {!passed && (
          <p className="field-problem">
            Expected {expectation.effect}, and the policy says {decision.effect}.
          </p>
        )}
        <div className={passed ? 'muted small clamp expectation-passed' : undefined}>
          <Explanation decision={passed ? { ...decision, tried: [] } : decision} />
        </div>
      </div>
    </div>
  );
}
