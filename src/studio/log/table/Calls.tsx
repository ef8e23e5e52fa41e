import { ArrowUp, Inbox, SearchX, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { counted } from '../../../core/call/wording';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Empty } from '../../kit/Card';
import { UserText } from '../../kit/UserText';
import { navigate } from '../../route';
import { TabButton } from '../../TabButton';
import { HintText, useHints } from '../filter/Hints';
import { filterInput } from '../focus';
import { showUnseen, useSelection } from '../selection-store';
import { resumeSearch, useView } from '../view-store';
import { CallsTable } from './CallsTable';
import { useColumnIds } from './ColumnChooser';
import { columnsFor } from './columns';
import { Totals } from './Totals';

/** The table, or what stands in its place. */
export function Calls() {
  const { stage, listing, total, failure } = useView();
  const unseen = useSelection((selection) => selection.unseen);
  const ids = useColumnIds();
  const columns = useMemo(() => columnsFor(ids), [ids]);

  if (stage === 'failed') {
    const again = <Button onClick={resumeSearch}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="The journal could not be read" actions={again}>
        <UserText>{failure ?? ''}</UserText> Nothing has been changed. If it fails again, check the chain, which also
        mends the index.
      </Empty>
    );
  }
  if (listing.count === 0) {
    if (stage !== 'done') return <div className="grow" />;
    return total === 0 ? <NoRecords /> : <NoMatches />;
  }
  return (
    <div className="calls-area pane">
      {unseen > 0 && (
        <Button kind="primary" className="unseen" icon={ArrowUp} onClick={showUnseen}>
          {counted(unseen, 'new row')}
        </Button>
      )}
      <CallsTable chosen={columns} />
      <Totals columns={columns} />
    </div>
  );
}

function NoRecords() {
  const opened = useJournal((journal) => journal.opened);
  if (opened !== undefined) {
    return (
      <Empty icon={Inbox} title="This journal has no readable records">
        The check above says what its lines are. Open another journal, or close this one.
      </Empty>
    );
  }
  const link = <TabButton tab="agent">Go to the Agent tab</TabButton>;
  return (
    <Empty icon={Inbox} title="No calls yet" actions={link}>
      Run the sample agent in the Agent tab, or give a transcript of your own agent to Import calls.
    </Empty>
  );
}

function NoMatches() {
  const [hint] = useHints();
  const clear = () => {
    navigate({ filter: '' });
    filterInput.current?.focus();
  };
  return (
    <Empty icon={SearchX} title="No calls match" actions={<Button onClick={clear}>Clear the filter</Button>}>
      {hint ? (
        <HintText hint={hint} />
      ) : (
        'Remove a term or widen the time. A * in a value stands for any text, and a range is written 100..500.'
      )}
    </Empty>
  );
}
