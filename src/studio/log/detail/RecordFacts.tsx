import type { ReactNode } from 'react';
import { isObject } from '../../../core/call/json';
import { columnTerm, valueTerm } from '../../../journal/search/edit';
import type { JournalRecord } from '../../../core/journal/record';
import { type Column, isUntimed, timeOf } from '../../../journal/search/summary-columns';
import { LinkButton } from '../../kit/Button';
import { Facts } from '../../kit/Facts';
import { Time } from '../../kit/Time';
import { LongText, UserText } from '../../kit/UserText';
import { DownloadReceipt } from '../check/DownloadReceipt';
import { hrefToRun, toggleInFilter } from '../links';
import { textOf } from '../../../policy/explain/preview';
import { Titled } from './Titled';

/** Who, where and when, and a receipt for it. A click on a name adds it to the filter. */
export function RecordFacts({ record }: { record: JournalRecord }) {
  const { action, person, masked, cut } = record;
  const pick = (column: Column, value: unknown) =>
    typeof value === 'string' && <FilterButton term={columnTerm(column, value)}>{value}</FilterButton>;
  const labels = Object.entries(isObject(action.labels) ? action.labels : {}).map(([name, value]) => (
    <div key={name}>
      <UserText className="muted">{textOf(name)}</UserText>{' '}
      <FilterButton term={valueTerm({ root: 'label', path: [name] }, value)}>{value}</FilterButton>
    </div>
  ));
  const code = (text: string | undefined) =>
    text && (
      <code>
        <LongText>{text}</LongText>
      </code>
    );
  const facts: [string, ReactNode][] = [
    ['Agent', pick('agent', action.agent)],
    ['Service', pick('service', action.service)],
    ['Operation', pick('operation', action.operation)],
    [
      'Run',
      typeof action.run === 'string' && (
        <a href={hrefToRun(action.run, record.seq)}>
          <UserText>{textOf(action.run)}</UserText>
        </a>
      ),
    ],
    ['Via', pick('via', action.via)],
    ['Directory', pick('cwd', action.cwd)],
    ['Labels', labels.length > 0 && labels],
    ['Approver', pick('approver', person?.name)],
    ['Made', isUntimed(record) && 'Its transcript gives no time.'],
    [action.time === undefined || isUntimed(record) ? 'Recorded' : 'Made', <Time value={timeOf(record)} form="full" />],
    ['In UTC', code(new Date(timeOf(record)).toJSON())],
    ['Masked', code(masked?.map(textOf).join('\n'))],
    ['Cut', code(cut?.map(({ path }) => textOf(path)).join('\n'))],
    ['Id', code(textOf(record.id))],
    ['Hash', code(record.hash)],
  ];
  return (
    <>
      <Titled title="Record">
        <Facts className="record-facts" facts={facts.filter(([, value]) => Boolean(value))} />
      </Titled>
      <DownloadReceipt seq={record.seq} />
    </>
  );
}

function FilterButton({ term, children }: { term: string; children: string }) {
  return (
    <LinkButton title="Add to the filter" onClick={() => toggleInFilter(term)}>
      <UserText>{textOf(children)}</UserText>
    </LinkButton>
  );
}
