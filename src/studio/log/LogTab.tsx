import { PanelLeft } from 'lucide-react';
import { useEffect, useRef, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { useJournal } from '../journal-store';
import { IconButton } from '../kit/Button';
import { TimeZone } from '../kit/Time';
import { useRoute } from '../route';
import { CheckResult } from './check/Check';
import { Detail } from './detail/Detail';
import { FilesResult } from './files/Files';
import { isNarrow } from './filter/filter-links';
import { FilterBar } from './filter/FilterBar';
import { ImportResult } from './import/Import';
import { LinkNotices } from './LinkNotices';
import { MessagesDrawer } from './messages/MessagesDrawer';
import { Caveats } from './overview/Caveats';
import { Facets } from './overview/Facets';
import { Histogram } from './overview/Histogram';
import { useOverview } from './overview/use-overview';
import { Runs } from './runs/Runs';
import { ViewSwitch } from './runs/ViewSwitch';
import { followSelection, useSelection } from './selection-store';
import { Shortcuts } from './Shortcuts';
import { Calls } from './table/Calls';
import { ColumnChooser } from './table/ColumnChooser';
import { Toolbar } from './Toolbar';
import { useKeptFocus } from './use-kept-focus';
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
  return (
    <TimeZone value={useRoute((route) => route.zone)}>
      <Log />
    </TimeZone>
  );
}

function Log() {
  const log = useRef<HTMLDivElement>(null);
  useKeptFocus(log);
  const { source } = useJournal();
  const filter = useRef<HTMLInputElement>(null);
  const grid = useRef<HTMLTableElement>(null);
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
    <div ref={log} className="log">
      <Toolbar inert={covered} />
      <div className="log-results" inert={covered}>
        <LinkNotices />
        <FilesResult />
        <ImportResult />
        <CheckResult />
      </div>
      <FilterBar
        inert={covered}
        input={filter}
        onLeave={() => (grid.current ? grid.current.focus() : filter.current?.blur())}
        before={
          <>
            <IconButton
              label="Facets"
              icon={PanelLeft}
              aria-pressed={facets}
              onClick={() => useFacetsChoice.setState({ shown: facets === room ? !facets : undefined })}
            />
            <ViewSwitch />
          </>
        }
        after={
          <>
            {!ofRuns && <ColumnChooser />}
            <Shortcuts filter={filter} grid={grid} />
          </>
        }
      />
      <div className="log-panes">
        {facets && hasRecords && !covered && <Facets overview={overview} />}
        <div className="log-list" inert={covered}>
          {ofRuns && !opening ? (
            <Runs />
          ) : (
            <>
              {hasRecords && <Histogram overview={overview} />}
              {overview && <Caveats overview={overview} />}
              <Calls grid={grid} filter={filter} />
              <MessagesDrawer />
            </>
          )}
        </div>
        <Detail />
      </div>
    </div>
  );
}
