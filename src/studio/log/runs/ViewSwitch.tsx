import { timeTerms, withoutTime } from '../../../journal/search/edit';
import { hrefTo, useRoute } from '../../route';
import './view-switch.css';

/** The Log's two views of one filter. */
export function ViewSwitch() {
  const { view } = useRoute();
  return (
    <nav className="view-switch" aria-label="View">
      <a href={hrefTo({ view: undefined })} aria-current={view === undefined && 'page'}>
        Calls
      </a>
      <a href={hrefTo({ view: 'runs', run: undefined, record: undefined })} aria-current={view === 'runs' && 'page'}>
        Runs
      </a>
    </nav>
  );
}

const PERIODS = { Today: 'since:today', '7 days': 'since:7d', '30 days': 'since:30d', 'Any time': '' };

export function Periods() {
  const filter = useRoute((route) => route.filter);
  const hrefOf = (term: string) => hrefTo({ filter: `${term} ${withoutTime(filter)}`.trim() });
  return (
    <nav className="view-switch small" aria-label="Period">
      {Object.entries(PERIODS).map(([name, term]) => (
        <a key={name} href={hrefOf(term)} aria-current={timeTerms(filter) === term && 'page'}>
          {name}
        </a>
      ))}
    </nav>
  );
}
