import { useState } from 'react';
import { counted } from '../../../core/call/wording';
import { askedAction, type Draft } from '../../../core/journal/record';
import { HistoryLoader } from '../../../core/policy/history/loader';
import { clip, pathText } from '../../../core/policy/values';
import { MAY_BE_LOST, requestsIn } from '../../../journal/requests';
import { type NamedValue, namedValuesIn, ORIGINS_POLICY, RunOrigins, type ValueOrigin } from '../../../policy/origins';
import { ownHistory } from '../../../storage/indexeddb/history-source';
import { readState } from '../../../storage/indexeddb/state';
import { useLoaded } from '../../kit/use-loaded';
import { LongText, UserText } from '../../kit/UserText';
import { RecordLink } from '../../RecordLink';
import { reportProblem } from '../../shell/problems';

const MOST_SHOWN = 8;
const loader = new HistoryLoader(ORIGINS_POLICY, ownHistory, 'live');

/** What the user wrote before a waiting call, and where its ids, addresses and URLs came from. */
interface CallOrigins {
  requests: string[];
  mayBeStale: boolean;
  values: (NamedValue & ValueOrigin)[];
}

const WORRY = ['neither', 'unseen', 'user', 'answer'];

async function originsOf(draft: Draft): Promise<CallOrigins> {
  await loader.prepare(await readState(), [draft.action]);
  const origins = new RunOrigins(loader.history, draft);
  const { text, mayBeStale } = origins.request();
  const own = requestsIn(draft);
  const named = namedValuesIn(askedAction(draft));
  const values = [...new Map(named.map((each) => [each.value, each])).values()]
    .map((each) => ({ ...each, ...origins.of(each.value) }))
    .sort((a, b) => WORRY.indexOf(a.from) - WORRY.indexOf(b.from));
  return {
    requests: own.length > 0 || text === undefined ? own : [text],
    mayBeStale: mayBeStale && draft.action.requests !== undefined,
    values,
  };
}

/** Undefined until they have been read, and for a call whose policy neither keeps requests nor read an answer. */
export function useOrigins(draft: Draft): CallOrigins | undefined {
  const [asked] = useState(draft);
  const { action, decision } = asked;
  const wanted =
    action.requests !== undefined || decision.sources !== undefined || decision.tried.some(({ records }) => records);
  return useLoaded(() => (wanted ? originsOf(asked).catch(reportProblem) : undefined), [asked, wanted]).value;
}

export function LeadingRequest({ origins: { requests, mayBeStale } }: { origins: CallOrigins }) {
  if (requests.length === 0 && !mayBeStale) return null;
  return (
    <div className="question-request" role="group" aria-label="Request">
      <span className="muted small">The user wrote</span>
      {requests.slice(-MOST_SHOWN).map((text, index) => (
        <blockquote key={index} tabIndex={0}>
          <LongText>{text}</LongText>
        </blockquote>
      ))}
      {mayBeStale && <p className="muted small">{MAY_BE_LOST}</p>}
    </div>
  );
}

const SAID = {
  neither: 'came from neither the user nor an answer',
  unseen: 'was not seen in a request or an answer, but the journal lacks some of them',
  user: 'came from the user',
  answer: 'came from an answer',
};

export function ValueOrigins({ origins: { values } }: { origins: CallOrigins }) {
  const [all, setAll] = useState(false);
  if (values.length === 0) return null;
  const most = Math.max(MOST_SHOWN, values.filter(({ from }) => from === 'neither').length);
  return (
    <ul className="value-origins small" aria-label="Where the values came from">
      {(all ? values : values.slice(0, most)).map(({ path, value, isWhole, from, seq }, index) => (
        <li key={index} className={from}>
          <UserText className="mono">{`${pathText(path)}${isWhole ? ' =' : ':'} ${clip(String(value))}`}</UserText>{' '}
          {from === 'neither' ? <mark>{SAID[from]}</mark> : SAID[from]}
          {seq !== undefined && (
            <>
              , in <RecordLink seq={seq} />
            </>
          )}
        </li>
      ))}
      {!all && values.length > most && (
        <li>
          <button type="button" className="link" onClick={() => setAll(true)}>
            {counted(values.length - most, 'other value')}
          </button>
        </li>
      )}
    </ul>
  );
}
