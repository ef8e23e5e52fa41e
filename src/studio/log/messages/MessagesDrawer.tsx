import { ChevronDown, ChevronUp } from 'lucide-react';
import { memo, useId, useMemo, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { create } from 'zustand';
import { counted } from '../../../core/call/wording';
import type { PendingCall } from '../../../core/guard/store';
import type { JournalRecord } from '../../../core/journal/record';
import { once } from '../../../core/policy/once';
import { useJournal } from '../../journal-store';
import { Button, LinkButton } from '../../kit/Button';
import { heldJson } from '../../kit/held-json';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { usePending } from '../../pending-store';
import { hrefTo } from '../../route';
import { DeliveryState } from '../deliveries/DeliveryRow';
import { useDeliveries } from '../deliveries/use-outbox';
import { isNarrow, isShort } from '../links';
import { callWords } from '../../../policy/explain/call-words';
import { previewMembers, textOf } from '../../../policy/explain/preview';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';
import { MessageBadge, Parties } from './MessageHeading';
import { type Message, messagesOf } from './messages';

const CALLS_AT_FIRST = 20;
const MOST_CALLS = 100;

const useOpen = create(() => !isNarrow() && !isShort());

interface Line {
  key: string;
  /** When it reached this studio, which for an imported call is later than it was said. */
  order: number;
  message: Message;
  record?: JournalRecord;
  last: boolean;
}

/** The messages of the newest matches and of every call under way, with the latest at the bottom. */
export function MessagesDrawer() {
  const open = useOpen();
  const id = useId();
  const own = useJournal((journal) => journal.opened === undefined);
  const underWay = usePending(({ calls }) => calls.length);
  const filtered = useView((view) => view.filtered);
  return (
    <section className="drawer" aria-label="Messages">
      <header className="bar">
        <Button
          kind="quiet"
          icon={open ? ChevronDown : ChevronUp}
          aria-expanded={open}
          aria-controls={open ? id : undefined}
          onClick={() => useOpen.setState(!open, true)}
        >
          Messages
        </Button>
        <span className="muted small truncate">
          {filtered ? 'of the newest matches' : 'as they happen'}
          {own && underWay > 0 && `, with ${counted(underWay, 'call')} under way`}
        </span>
      </header>
      {open && <Lines id={id} own={own} />}
    </section>
  );
}

function Lines({ id, own }: { id: string; own: boolean }) {
  const listing = useView(({ listing, drawn }) => (listing.count === 0 ? listing : drawn));
  const pending = usePending(({ calls }) => calls);
  const [most, setMost] = useState(CALLS_AT_FIRST);
  const { value: entries } = useLoaded(() => listing?.read(0, most), [listing, most]);

  const lines = useMemo(() => {
    const records = (entries ?? []).flatMap(({ record }) => record ?? []).reverse();
    const ended = new Set(records.map((record) => record.id));
    const underWay = own ? pending.filter(({ draft }) => !ended.has(draft.id)).slice(-most) : [];
    // A record that was dated ahead by a wrong clock must not stay below all that come after it.
    const latest = records.at(-1)?.time ?? '';
    const orderOf = ({ record, order }: Line) => (record && record.time > latest ? 0 : order);
    return [...records.flatMap(recordLines), ...underWay.flatMap(pendingLines)].sort((a, b) => orderOf(a) - orderOf(b));
  }, [entries, pending, own, most]);

  return (
    <div id={id} className="drawer-body small" tabIndex={0} role="group" aria-label="Latest">
      <ol>
        {listing && listing.count > most && (
          <li className="muted">
            {most < MOST_CALLS ? (
              <LinkButton onClick={() => setMost(most + CALLS_AT_FIRST)}>Show earlier ones</LinkButton>
            ) : (
              'For earlier messages, narrow the time or open a record.'
            )}
          </li>
        )}
        {lines.map((line) => (
          <ErrorBoundary
            key={line.key}
            fallback={<li className="muted">A message of #{line.record?.seq} is damaged.</li>}
          >
            <MessageLine line={line} own={own} />
          </ErrorBoundary>
        ))}
        {lines.length === 0 && entries && (
          <li className="muted">Each request, decision, question and answer appears here when a call is made.</li>
        )}
      </ol>
    </div>
  );
}

const MessageLine = memo(function MessageLine({ line, own }: { line: Line; own: boolean }) {
  const { message, record, last } = line;
  const body = message.body?.value;
  const held = message.kind === 'answer' ? heldJson(body ?? null) : undefined;
  const shown = record && message.kind === 'request' ? callWords(record.action).object : previewMembers(held ?? body);
  return (
    <>
      <li className="message-line">
        <Time value={message.time} form="clock" />
        {record && message.kind === 'request' ? (
          <a className="numeric" href={hrefTo({ record: record.seq })} tabIndex={-1}>
            #{record.seq}
          </a>
        ) : (
          <span className="muted numeric">{record ? `#${record.seq}` : '…'}</span>
        )}
        <span className="message-kind">{message.kind}</span>
        <Parties {...message} />
        <span className="truncate">
          <MessageBadge message={message} /> <UserText>{textOf(message.text)}</UserText>{' '}
          {body !== undefined && <UserText className="mono muted">{shown}</UserText>}
        </span>
      </li>
      {own && last && record && record.webhooks.length > 0 && <DeliveryLines record={record} />}
    </>
  );
});

function readableMessages(record: JournalRecord): Message[] {
  try {
    return messagesOf(record);
  } catch {
    const text = 'This record is damaged. Check the chain.';
    return [{ kind: 'end', from: 'journal', to: 'reader', time: Date.parse(record.time), text }];
  }
}

/** The same record gives the same messages, which are then not drawn again. */
const recordLines = once((record: JournalRecord): Line[] =>
  readableMessages(record).map((message, index, all) => ({
    key: `${record.seq} ${record.hash} ${message.kind}`,
    order: (record.imported ? Date.parse(record.time) : message.time) || 0,
    message,
    record,
    last: index === all.length - 1,
  })),
);

function pendingLines({ draft, stage }: PendingCall): Line[] {
  return messagesOf(draft, stage).map((message) => ({
    key: `${draft.id} ${message.kind}`,
    order: message.time,
    message,
    last: false,
  }));
}

/** A line among the messages for each webhook that a record was queued for. */
function DeliveryLines({ record: { seq, time } }: { record: JournalRecord }) {
  return useDeliveries(seq)?.map((delivery) => (
    <li key={delivery.id} className="message-line">
      <Time value={time} form="clock" />
      <span className="muted numeric">#{seq}</span>
      <span className="message-kind">webhook</span>
      <Parties from="guard" to={delivery.webhook} />
      <span className="truncate">
        <DeliveryState delivery={delivery} />
      </span>
    </li>
  ));
}
