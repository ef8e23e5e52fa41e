import { useMemo, useState } from 'react';
import { counted } from '../../../core/call/wording';
import { spellPlace } from '../../../journal/search/place';
import { formatTotal } from '../../../journal/search/total';
import { LinkButton } from '../../kit/Button';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import type { Search } from '../../../jobs/search/search';
import { totalsOf } from '../../../jobs/search/totals';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';
import type { LogColumn } from './columns';

/** The total of each column of arguments, answers or labels, over every match and not only the rows in view. */
export function Totals({ columns }: { columns: LogColumn[] }) {
  const { listing, search, stage, drawn } = useView();
  const [cancelled, setCancelled] = useState<Search>();
  const sum = useMemo(() => ({ search, places: columns.flatMap(({ place }) => place ?? []) }), [search, columns]);
  const { places } = sum;
  const ready = places.length > 0 && stage === 'done' && drawn !== undefined && cancelled !== search;
  const { value, progress, failure } = useLoaded(
    (control) => (ready ? totalsOf(listing.matches, places, control) : undefined),
    [ready, listing, places],
    sum,
  );
  if (places.length === 0) return null;
  const titles = places.map(spellPlace);
  const totals = ready ? value : undefined;

  return (
    <div role="status" aria-label="Totals" className="totals row small">
      {cancelled === search ? (
        <LinkButton onClick={() => setCancelled(undefined)}>Add up the columns</LinkButton>
      ) : progress ? (
        <Progress label="Adding up" {...progress} onCancel={() => setCancelled(search)} />
      ) : failure !== undefined ? (
        `The columns could not be added up. ${failure}`
      ) : (
        (totals?.map((total, index) => (
          <p key={index} className="muted">
            Total of <UserText className="mono">{titles[index] ?? ''}</UserText>:{' '}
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
