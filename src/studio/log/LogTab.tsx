import { PanelLeft } from 'lucide-react';
import { useEffect, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { useJournal } from '../journal-store';
import { IconButton } from '../kit/Button';
import { TimeZone } from '../kit/Time';
import { useRoute } from '../route';
import { ChainStatus, CopyStatus } from './check/Check';
import { ReceiptStatus } from './check/Receipt';
import { Detail } from './detail/Detail';
import { FilesResult } from './files/Files';
import { isNarrow } from './links';
import { FilterBar } from './filter/FilterBar';
import { ImportResult } from './import/Import';
import { LinkNotices } from './LinkNotices';
import { MessagesDrawer } from './messages/MessagesDrawer';
import { Caveats } from './overview/Caveats';
import { Facets } from './overview/Facets';
import { Histogram } from './overview/Histogram';
import { useOverview } from './overview/use-overview';
import { Runs } from './runs/Runs';
import { followSelection, useSelection } from './selection-store';
import { Calls } from './table/Calls';
import { Toolbar } from './Toolbar';
import { keepFocus } from './focus';
import { followJournal, useView } from './view-store';
import './log.css';

/** Undefined until the user chooses: the facets then show where there is room for them. */
const useFacetsChoice = create<{ shown?: boolean }>(() => ({}));

const ROOM_FOR_EVERYTHING = 1700;

function onResize(resized: () => void): () => void {
  addEventListener('resize', resized);
  return () => removeEventListener('resize', resized);
}

export function LogTab() {
  const zone = useRoute((route) => route.zone);
  const { source } = useJournal();
  useEffect(() => {
    const stops = [followSelection(), followJournal(source)];
    return () => stops.forEach((stop) => stop());
  }, [source]);

  const overview = useOverview();
  const hasRecords = useView((view) => view.total > 0);
  const opening = useView((view) => view.stage === 'opening');
  const reading = useSelection((selection) => selection.open !== undefined);
  const ofRuns = useRoute((route) => route.view === 'runs');
  const room = useSyncExternalStore(
    onResize,
    () => !isNarrow() && ((!reading && !ofRuns) || innerWidth >= ROOM_FOR_EVERYTHING),
  );
  const facets = useFacetsChoice((choice) => choice.shown) ?? room;
  const covered = useSyncExternalStore(onResize, isNarrow) && reading;

  return (
    <TimeZone value={zone}>
      <div ref={keepFocus} className="log pane">
        <Toolbar inert={covered} />
        <div className="log-results" inert={covered}>
          <LinkNotices />
          <FilesResult />
          <ImportResult />
          <ChainStatus />
          <ReceiptStatus />
          <CopyStatus />
        </div>
        <FilterBar inert={covered}>
          <IconButton
            label="Facets"
            icon={PanelLeft}
            aria-pressed={facets}
            onClick={() => useFacetsChoice.setState({ shown: facets === room ? !facets : undefined })}
          />
        </FilterBar>
        <div className="log-panes">
          {facets && hasRecords && !covered && <Facets overview={overview} />}
          <div className="log-list pane" inert={covered}>
            {ofRuns && !opening ? (
              <Runs />
            ) : (
              <>
                {hasRecords && <Histogram overview={overview} />}
                {overview && <Caveats overview={overview} />}
                <Calls />
                <MessagesDrawer />
              </>
            )}
          </div>
          <Detail />
        </div>
      </div>
    </TimeZone>
  );
}
