import { useMemo, useState } from 'react';
import { counted } from '../../../core/call/wording';
import { formatTotal } from '../../../journal/search/total';
import type { JobControl } from '../../../jobs/runner';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import type { Search } from '../../../jobs/search/search';
import { totalsOf } from '../../../jobs/search/totals';
import { useLoaded } from '../use-loaded';
import { useView } from '../view-store';
import type { LogColumn } from './columns';

/** The total of each column of arguments, answers or labels, over every match and not only the rows in view. */
export function Totals({ columns }: { columns: LogColumn[] }) {
  const { listing, search, stage, drawn } = useView();
  const [cancelled, setCancelled] = useState<Search>();
  const wanted = useMemo(() => columns.flatMap(({ place, title }) => (place ? [{ place, title }] : [])), [columns]);
  const ready = wanted.length > 0 && stage === 'done' && drawn !== undefined && cancelled !== search;

  const { value, progress, failure } = useLoaded(
    useMemo(() => {
      const places = wanted.map(({ place }) => place);
      const load = async (control: JobControl) => ({
        search,
        wanted,
        totals: await totalsOf(listing.matches, places, control),
      });
      return ready ? load : undefined;
    }, [ready, listing, search, wanted]),
  );
  if (wanted.length === 0) return null;
  const totals = ready && value && value.search === search && value.wanted === wanted ? value.totals : undefined;

  return (
    <div role="status" aria-label="Totals" className="totals row small">
      {cancelled === search ? (
        <button type="button" className="link" onClick={() => setCancelled(undefined)}>
          Add up the columns
        </button>
      ) : progress ? (
        <Progress label="Adding up" {...progress} onCancel={() => setCancelled(search)} />
      ) : failure !== undefined ? (
        `The columns could not be added up. ${failure}`
      ) : (
        (totals?.map((total, index) => (
          <p key={index} className="muted">
            Total of <UserText className="mono">{wanted[index]?.title ?? ''}</UserText>:{' '}
            {total.numbers === 0 ? (
              'no numbers'
            ) : (
              <>
                <strong className="numeric">{formatTotal(total)}</strong> from {counted(total.numbers, 'number')}
                {total.others > 0 && `, leaving out ${counted(total.others, 'value')} with no number`}
              </>
            )}
            {total.errorAnswers > 0 &&
              `. It includes ${counted(total.errorAnswers, 'call')} recorded as ok whose answer reads as an error`}
            {total.cut > 0 && `. ${counted(total.cut, 'call')} too long to be kept whole may have had more`}
          </p>
        )) ?? <span className="muted">Adding up…</span>)
      )}
    </div>
  );
}
