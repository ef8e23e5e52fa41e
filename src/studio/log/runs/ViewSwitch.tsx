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
