import { useState } from 'react';
import { counted, formatNumber } from '../../../core/call/wording';
import { amountsNear, glanceAt, sentTotalsOf } from '../../../jobs/runs/glance';
import type { Listing } from '../../../jobs/search/listing';
import type { Search } from '../../../jobs/search/search';
import { ANSWERED, type AskingRule, type Glance as Figures } from '../../../journal/runs/glance';
import { QUESTIONS } from '../../../journal/runs/run-figures';
import { narrowTime } from '../../../journal/search/edit';
import { timeRangeOf } from '../../../journal/search/filter';
import { type Place, spellPlace } from '../../../journal/search/place';
import { textOf } from '../../../policy/explain/preview';
import { VERDICT_WORDS } from '../../kit/Badge';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { useRoute } from '../../route';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';
import { hrefToCalls } from '../links';
import { formatLength } from './run-words';
import { SentTotals } from './SentTotals';
import './glance.css';

const MOST_RULES = 4;
const MOST_NUMBERED_BARS = 10;
/** Adding up reads lines, so more calls than this are added up only when an amount is chosen. */
const ADDED_UNASKED = 50_000;

const figuresOf = async ({ matches }: Listing, { filter }: Search, zone: string | undefined, signal: AbortSignal) => ({
  figures: await glanceAt(matches, timeRangeOf(filter), zone, signal),
  amounts: await amountsNear(matches, signal),
});

/** The filter's calls at a glance. They need every summary, so they wait until the runs are `ready`. */
export function Glance({ ready }: { ready: boolean }) {
  const { zone } = useRoute();
  const { search, listing } = useView();
  const { value: shown, failure } = useLoaded(
    ({ signal }) => (ready && search ? figuresOf(listing, search, zone, signal) : undefined),
    [ready, search, listing, zone],
    search,
  );
  return (
    <>
      <section className="glance small" aria-label="At a glance" aria-busy={!shown}>
        {shown ? (
          <>
            <Days figures={shown.figures} />
            <div className="glance-part glance-pair stack">
              <Answers figures={shown.figures} />
              {shown.amounts.length > 0 && <Amount places={shown.amounts} />}
            </div>
            <Rules rules={shown.figures.rules} />
          </>
        ) : (
          failure
        )}
      </section>
      {shown && <Caveats kinds={shown.figures.kinds} />}
    </>
  );
}

function Caveats({ kinds }: Pick<Figures, 'kinds'>) {
  const [imported = 0, untimed = 0] = [kinds.get('imported'), kinds.get('untimed')];
  return (
    imported > 0 && (
      <p className="caveats muted small">
        For {counted(imported, 'imported call')}, blocks and questions are what the policy would have done.
        {untimed > 0 &&
          ` The day of ${formatNumber(untimed)} of them is that of their import, since their transcript has no times.`}
      </p>
    )
  );
}

function Days({ figures: { series, days } }: { figures: Figures }) {
  const { filter, at, zone } = useRoute();
  const [now] = useState(Date.now);
  const bars = series[0]?.bars ?? [];
  const short = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: zone });
  const long = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: zone });
  const numbered = bars.length <= MOST_NUMBERED_BARS;
  return (
    <div className={`glance-part glance-days ${numbered ? 'numbered' : ''}`}>
      {series.map(({ name, terms, total, bars }) => {
        const tallest = Math.max(...bars.map(({ count }) => count));
        return (
          <div key={name} className={`glance-series of-${name}s`}>
            <a href={hrefToCalls(terms)}>
              <strong>{formatNumber(total)}</strong> {total === 1 ? name : `${name}s`}
            </a>
            <div className="glance-bars">
              {bars.map(({ count, ...range }) => {
                if (count === 0) return <span key={range.start} />;
                const label = `${counted(count, name)}, ${long.formatRange(range.start, range.end - 1)}`;
                const href = hrefToCalls(terms, narrowTime(filter, range, at ?? now, zone));
                return (
                  <a key={range.start} href={href} aria-label={label} title={label}>
                    {numbered && formatNumber(count)}
                    <i style={{ height: `calc(var(--tallest) * ${count / tallest})` }} />
                  </a>
                );
              })}
            </div>
          </div>
        );
      })}
      <div className="glance-series muted" aria-hidden>
        <span>{days === 1 ? 'by day' : `by ${days} days`}</span>
        <div className="glance-axis">
          {(numbered ? bars : [...bars.slice(0, 1), ...bars.slice(-1)]).map(({ start }) => (
            <span key={start}>{(numbered ? short : long).format(start)}</span>
          ))}
        </div>
      </div>
    </div>
  );
}

function Answers({ figures: { answers, verdicts } }: { figures: Figures }) {
  const others = Object.entries(VERDICT_WORDS).filter(([verdict]) => verdicts.has(verdict));
  return (
    <div>
      <h2>Time to answer</h2>
      {answers ? (
        <a href={hrefToCalls(ANSWERED)}>
          <strong>{formatLength(answers.median)}</strong> median of {counted(answers.count, 'answer')}
          <p>
            9 in 10 within {formatLength(answers.nineInTen)}, longest {formatLength(answers.longest)}
          </p>
        </a>
      ) : (
        <p className="muted">Nobody answered a question.</p>
      )}
      <p className="glance-verdicts row">
        {others.map(([verdict, words]) => (
          <a key={verdict} href={hrefToCalls(`verdict:${verdict}`)}>
            {formatNumber(verdicts.get(verdict) ?? 0)} {words}
          </a>
        ))}
      </p>
    </div>
  );
}

function Amount({ places }: { places: Place[] }) {
  const listing = useView((view) => view.listing);
  const names = places.map(spellPlace);
  const [chosen = listing.count <= ADDED_UNASKED ? names[0] : '', choose] = useState<string>();
  const place = places[names.indexOf(chosen ?? '')];
  const { value, progress, failure } = useLoaded(
    (control) => place && sentTotalsOf(listing.matches, place, control),
    [listing, place],
  );
  const totals = value?.filter(({ amount }) => amount === chosen);
  return (
    <div>
      <h2>
        Total of{' '}
        <select
          className="mono"
          aria-label="Amount to total"
          value={place ? chosen : ''}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="">choose…</option>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </h2>
      {progress ? (
        <Progress label="Adding up" {...progress} onCancel={() => choose('')} />
      ) : (
        place && (failure ?? (totals && <SentTotals totals={totals} />))
      )}
      {place && value?.length === 0 && !progress && <p className="muted">No call has one.</p>}
    </div>
  );
}

function Rules({ rules }: { rules: AskingRule[] }) {
  return (
    <div className="glance-part">
      <h2>Rules that ask most</h2>
      {rules.length === 0 && <p className="muted">No rule asked.</p>}
      <ol className="glance-rules">
        {rules.slice(0, MOST_RULES).map(({ text, terms, questions, answered, approved, imported }) => (
          <li key={text}>
            <UserText className="mono truncate">{textOf(text)}</UserText>
            <a href={hrefToCalls(`${terms} ${QUESTIONS}`)} title={text}>
              {formatNumber(questions)} {imported === questions ? 'would ask' : 'asked'}
            </a>
            {answered > 0 && (
              <a href={hrefToCalls(`${terms} verdict:approved`)}>
                {formatNumber(approved)} of {formatNumber(answered)} approved
              </a>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
