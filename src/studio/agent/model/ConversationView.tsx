import { useLayoutEffect, useRef } from 'react';
import type { Entry } from '../../../connections/model/conversation';
import { hiddenInside } from '../../../core/call/masked';
import { type JournalRecord, lastAction } from '../../../core/journal/record';
import { Badge } from '../../kit/Badge';
import { AnswerView } from '../../kit/AnswerView';
import { JsonView } from '../../kit/JsonView';
import { LongText, UserText } from '../../kit/UserText';
import { CallEnd } from '../CallEnd';
import './conversation.css';

const SPEAKERS = { task: 'You', reply: 'Model', wait: 'Waiting', note: 'Note', call: 'Call' };
const NEAR_THE_END_PX = 40;

/** It follows the newest entry until the user scrolls away from it. */
export function ConversationView({ entries }: { entries: Entry[] }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [entries]);
  return (
    <div
      ref={box}
      className="conversation"
      role="log"
      aria-label="Conversation"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      }}
    >
      {entries.map((entry) => (
        <div key={entry.id} className={`said-${entry.kind}`}>
          <span className="muted small">{SPEAKERS[entry.kind]}</span>
          <div>{entry.kind === 'call' ? <Call {...entry} /> : <LongText limit={4000}>{entry.text}</LongText>}</div>
        </div>
      ))}
    </div>
  );
}

function Call({ service, operation, result }: Extract<Entry, { kind: 'call' }>) {
  const record = result?.record;
  return (
    <>
      <div className="row">
        <UserText className="mono">{operation}</UserText>
        <UserText className="muted small">{service}</UserText>
        {result ? <CallEnd result={result} /> : <Badge tone="info">under way</Badge>}
      </div>
      {result?.reason !== undefined && (
        <p className="muted small">
          <LongText>{result.reason}</LongText>
        </p>
      )}
      {record && <Exchange record={record} />}
    </>
  );
}

/** From the record, so that secrets stay masked on the screen too. */
function Exchange({ record }: { record: JournalRecord }) {
  const action = lastAction(record);
  const { answer } = record.outcome;
  return (
    <details>
      <summary className="muted small">{answer === undefined ? 'Arguments' : 'Arguments and answer'}</summary>
      <JsonView value={action.value.arguments} hidden={hiddenInside('/arguments', action)} />
      {answer !== undefined && <AnswerView value={answer} hidden={hiddenInside('/outcome/answer', record)} />}
    </details>
  );
}
