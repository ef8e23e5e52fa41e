import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../../../core/call/wording';
import type { JournalRecord } from '../../../core/journal/record';
import { useJournal } from '../../journal-store';
import type { Tone } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { LongText } from '../../kit/UserText';
import { draftText, setDraft, withPlainBreaks } from '../../policy-store';
import { hrefTo } from '../../route';
import { withLine } from '../../../journal/keep-test/expect-line';
import { doubtsAboutLastTest, testOf } from '../../../journal/keep-test/keep-test';

interface Kept {
  tone: Tone;
  says: string;
  line?: string;
}

/** The button, beside `children`, with its result beneath. */
export function KeepAsTest({ record, children }: { record: JournalRecord; children: ReactNode }) {
  const [kept, setKept] = useState<Kept>();
  return (
    <>
      <div className="row">
        {children}
        <Button icon={FlaskConical} onClick={() => void keep(record).then(setKept)}>
          Keep as a test
        </Button>
      </div>
      <Status name="Kept test" tone={kept?.tone}>
        {kept && (
          <>
            {kept.says}{' '}
            {kept.line && (
              <>
                <a href={hrefTo({ tab: 'policy' })}>Save the policy</a> to keep it.
                <pre>
                  <LongText limit={300}>{kept.line}</LongText>
                </pre>
              </>
            )}
          </>
        )}
      </Status>
    </>
  );
}

async function keep(record: JournalRecord): Promise<Kept> {
  try {
    const test = await testOf(record, useJournal.getState().source, draftText());
    if (!test.ok) return { tone: 'warn', says: `Not kept. ${test.reason}` };
    const before = withPlainBreaks(draftText());
    const after = withLine(before, test.line);
    if (after === before) return { tone: 'neutral', says: 'The policy’s draft already has this test.' };
    setDraft(after);
    const doubts = doubtsAboutLastTest(after, record);
    const masked = test.masked && 'Put a stand-in for each [masked] value that a rule reads.';
    const says = ['Added to the policy’s draft.', doubts, masked].filter(Boolean).join(' ');
    return { tone: doubts ? 'warn' : 'good', says, line: test.line };
  } catch (error) {
    return { tone: 'bad', says: `Not kept. ${messageOf(error)}` };
  }
}
