import { counted } from '../../../core/call/wording';
import type { Overview } from '../../../jobs/search/overview';
import { Notice } from '../../kit/Notice';
import { useView } from '../view-store';

/** What the figures would otherwise be mistaken for. */
export function Caveats({ overview }: { overview: Overview }) {
  const filtered = useView((view) => view.filtered);
  const byDecision = useView(({ search }) =>
    search?.filter.summary.some((test) => test.kind === 'column' && test.column === 'decision'),
  );
  const kinds = overview.facets.get('is');
  const [imported, untimed] = [kinds?.get('imported') ?? 0, kinds?.get('untimed') ?? 0];
  const notes = [
    byDecision &&
      imported > 0 &&
      `Not enforced: ${counted(imported, 'imported call')}. The decision is what the policy would have done.`,
    untimed > 0 &&
      `No time in the transcript: ${counted(untimed, 'call')}. The histogram, since and until go by the time of import.`,
  ].filter(Boolean);
  return (
    <>
      {!filtered && overview.unreadable > 0 && (
        <Notice tone="warn">
          Not listed: {counted(overview.unreadable, 'line')} that cannot be read. Check the chain to see where.
        </Notice>
      )}
      {notes.length > 0 && <p className="caveats muted small">{notes.join(' ')}</p>}
    </>
  );
}
