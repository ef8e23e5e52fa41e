import { SearchX, TriangleAlert, X } from 'lucide-react';
import { RadioGroup } from 'radix-ui';
import { useEffect, useRef } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { JournalRecord } from '../../../core/journal/record';
import { useJournal } from '../../journal-store';
import { EffectBadge, OutcomeBadge, VerdictBadge } from '../../kit/Badge';
import { IconButton } from '../../kit/Button';
import { Empty } from '../../kit/Card';
import { Notice } from '../../kit/Notice';
import { useLoaded } from '../../kit/use-loaded';
import { UserText } from '../../kit/UserText';
import { navigate, useRoute } from '../../route';
import { CallTime } from '../CallTime';
import { useFinding } from '../check/check-store';
import { isNarrow } from '../links';
import { textOf } from '../../../policy/explain/preview';
import type { Entry } from '../../../jobs/search/listing';
import { RunExcerpt } from '../runs/RunExcerpt';
import { closeRecord, useSelection } from '../selection-store';
import { CLOCK_BADGE, isTimeSetBack } from '../time-set-back';
import { findPolicy } from './policy-lines';
import { PolicyText } from './PolicyText';
import { RawLine } from './RawLine';
import { RecordMessages } from './RecordMessages';
import { Why, WhyTimeSetBack } from './Why';
import './detail.css';

const SECTIONS = {
  Why,
  Messages: RecordMessages,
  Run: RunExcerpt,
  'Policy text': PolicyText,
  'Raw line': RawLine,
};

const TIME_SET_BACK_SECTIONS = { Why: WhyTimeSetBack, 'Raw line': RawLine };

/** As the address spells it. */
const slugOf = (section: string) => (section === 'Why' ? undefined : section.toLowerCase().replace(' ', '-'));

export function Detail() {
  const open = useSelection((selection) => selection.open);
  return open && <Pane {...open} />;
}

function Pane({ seq, entry }: { seq: number; entry?: Entry }) {
  const pane = useRef<HTMLElement>(null);
  useEffect(() => {
    // Where it covers the list, the keys must not stay behind it.
    if (isNarrow()) pane.current?.focus();
  }, []);
  const record = entry?.record;
  return (
    <section ref={pane} className="detail pane" aria-label={`Record #${seq}`} tabIndex={-1}>
      <header>
        <h2 className="truncate">
          <span className="muted numeric">#{seq}</span> <UserText>{textOf(record?.action.operation)}</UserText>
        </h2>
        <IconButton label="Close the record" icon={X} onClick={() => closeRecord()} />
        <ErrorBoundary fallback={null} resetKeys={[record]}>
          {record && <Summary record={record} />}
        </ErrorBoundary>
      </header>
      {!entry ? (
        <Empty icon={SearchX} title={`This journal has no readable record #${seq}`}>
          It may be in another journal, or retention may have removed it. If it should be here, check the chain.
        </Empty>
      ) : record ? (
        <Sections record={record} line={entry.line} />
      ) : (
        <div className="detail-body stack">
          <Damaged line={entry.line} />
        </div>
      )}
    </section>
  );
}

function Summary({ record }: { record: JournalRecord }) {
  const { action, decision, person, outcome } = record;
  const isCall = !isTimeSetBack(record);
  return (
    <p className="detail-summary bar muted small">
      {isCall ? <EffectBadge imported={record.imported} effect={decision.effect} /> : CLOCK_BADGE}
      {person && <VerdictBadge verdict={person.verdict} />}
      {isCall && <OutcomeBadge status={outcome.status} />}
      <UserText className="truncate grow">{textOf(action.agent)}</UserText>
      <CallTime record={record} />
    </p>
  );
}

function Sections({ record, line }: { record: JournalRecord; line: string }) {
  const slug = useRoute((route) => route.section);
  const sections = isTimeSetBack(record) ? TIME_SET_BACK_SECTIONS : SECTIONS;
  const [section, Body] = Object.entries(sections).find(([name]) => slugOf(name) === slug) ?? ['Why', sections.Why];
  const finding = useFinding(record);
  const { source } = useJournal();
  const { hash } = record.policy;
  const { value: policy } = useLoaded(() => findPolicy(source, hash), [source, hash], hash);
  const choose = (name: string) => navigate({ section: slugOf(name) }, { replace: true });
  return (
    <>
      <RadioGroup.Root
        className="detail-sections bar"
        aria-label="Section"
        orientation="horizontal"
        value={section}
        onValueChange={choose}
      >
        {Object.keys(sections).map((name) => (
          // At the press, as with a tab: a notice that comes or goes above can move it away before the release.
          <RadioGroup.Item key={name} value={name} onMouseDown={({ button }) => button === 0 && choose(name)}>
            {name}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      <div key={section === 'Run' ? section : section + line} className="detail-body stack" tabIndex={0}>
        {finding !== undefined && (
          <Notice tone="bad">
            <strong>The check has a finding about this record.</strong> <UserText>{finding}</UserText>
          </Notice>
        )}
        <ErrorBoundary fallback={<Damaged line={line} />} resetKeys={[line]}>
          <Body record={record} line={line} policy={policy} />
        </ErrorBoundary>
      </div>
    </>
  );
}

function Damaged({ line }: { line: string }) {
  return (
    <>
      <Notice tone="bad">
        This record is not in the journal’s format, so only its line can be shown. Check the chain to see whether it was
        changed.
      </Notice>
      {line === '' ? (
        <Empty icon={TriangleAlert} title="Its line is gone or unreadable">
          Download the journal to see what is stored in its place.
        </Empty>
      ) : (
        <RawLine line={line} />
      )}
    </>
  );
}
