import type { JournalRecord } from '../../../core/journal/record';
import { findRequestBefore } from '../../../jobs/search/request-before';
import { MAY_BE_LOST, requestsIn } from '../../../journal/requests';
import { LongText } from '../../kit/UserText';
import { hrefTo } from '../../route';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';
import { Titled } from './Titled';

/** What the agent's user wrote before this call. Nothing is shown if requests were not kept. */
export function Request({ record }: { record: JournalRecord }) {
  const own = requestsIn(record);
  const { requests, requestsLost } = record.action;
  if (requests === undefined) return null;
  if (own.length === 0 && requestsLost !== 'last') return <EarlierRequest record={record} />;
  return (
    <Titled title={own.length > 1 ? 'Requests' : 'Request'} aside="what the user wrote before this call">
      <Words texts={own} mayBeStale={requestsLost === 'last'} />
      {requestsLost === 'earlier' && <p className="muted small">An earlier request may have been lost.</p>}
    </Titled>
  );
}

function EarlierRequest({ record }: { record: JournalRecord }) {
  const chunks = useView((view) => view.chunks);
  const { value, failure } = useLoaded(
    async (control) => ({ found: await findRequestBefore(record, chunks, control) }),
    [record, chunks],
  );
  const found = value?.found;
  const none = value ? 'This journal has none from before this call in its run.' : 'Looking in its run…';
  const source = found && (
    <>
      the latest in its run, from <a href={hrefTo({ record: found.seq })}>#{found.seq}</a>
    </>
  );
  return (
    <Titled title="Request" aside={source}>
      {found ? (
        <Words texts={found.text === undefined ? [] : [found.text]} mayBeStale={found.mayBeStale} />
      ) : (
        <p className="muted">{failure ?? none}</p>
      )}
    </Titled>
  );
}

function Words({ texts, mayBeStale }: { texts: string[]; mayBeStale: boolean }) {
  return (
    <>
      {texts.map((text, index) => (
        <blockquote key={index} className="request">
          <LongText>{text}</LongText>
        </blockquote>
      ))}
      {mayBeStale && <p className="muted small">{MAY_BE_LOST}</p>}
    </>
  );
}
