import { createColumnHelper, FlexRender, type Row, tableFeatures, useTable } from '@tanstack/react-table';
import { memo, useEffect, useEffectEvent, useId, useMemo, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useShallow } from 'zustand/react/shallow';
import { Notice } from '../../kit/Notice';
import { UserText } from '../../kit/UserText';
import { toggleInFilter } from '../links';
import type { Entry } from '../../../jobs/search/listing';
import type { Search } from '../../../jobs/search/search';
import { grid } from '../focus';
import { openEntry, useSelection } from '../selection-store';
import { useLoaded } from '../../kit/use-loaded';
import { useDrawn, useView } from '../view-store';
import { cellOf, type LogColumn } from './columns';
import { layoutFor, rowsFor, useWidths } from './layout';
import { scrolling } from './scrolling';
import './table.css';

const features = tableFeatures({});
const helper = createColumnHelper<typeof features, Entry>();
const NO_ROWS: { start: number; entries: Entry[]; search?: Search } = { start: 0, entries: [] };

/** The matches, newest first. The table is given only the rows in view. */
export function CallsTable({ chosen }: { chosen: LogColumn[] }) {
  const listing = useView((view) => view.listing);
  const search = useView((view) => view.search);
  const { cursor, unseen, reveal, reading } = useSelection(
    useShallow(({ cursor, unseen, reveal, open }) => ({ cursor, unseen, reveal, reading: open !== undefined })),
  );
  const id = useId();
  const [scrollTop, setScrollTop] = useState(0);
  const size = useGridSize();
  const { stacked, rowHeight } = rowsFor(chosen, size.width);
  const room = size.height - (stacked ? 0 : rowHeight);
  const count = Math.max(0, listing.count - unseen);
  const { height, start, end, firstInView, topOf, scrollTopFor } = scrolling(count, room, scrollTop, rowHeight);

  const { value, fresh, failure } = useLoaded(
    async () => ({ start, search, entries: await listing.read(start + unseen, end + unseen) }),
    [listing, search, start, end, unseen],
  );
  const rows = value ?? NO_ROWS;
  useDrawn(fresh || failure !== undefined);

  useEffect(() => useSelection.setState({ scrolledPast: firstInView }), [firstInView]);

  const scrollTo = useEffectEvent((place: number) => grid.current?.scrollTo({ top: scrollTopFor(place - unseen) }));
  useEffect(() => {
    if (reveal) scrollTo(reveal.place);
  }, [reveal]);

  const widths = useWidths(chosen, rows.entries, rows.search);
  const { columns, style } = useMemo(
    () => layoutFor(chosen, widths, size.width, reading),
    [chosen, widths, size.width, reading],
  );
  const table = useTable({ features, data: rows.entries, columns: useMemo(() => definitions(columns), [columns]) });
  const firstKey = useFirstKey(rows.start, rows.entries.length);
  const cursorRow = (cursor ?? -1) - unseen;
  const cursorDrawn = cursorRow >= rows.start && cursorRow < rows.start + rows.entries.length;

  return (
    <>
      {failure && (
        <Notice tone="bad" role="alert">
          These rows could not be read. Reload the page. {failure}
        </Notice>
      )}
      <table
        ref={grid}
        role="grid"
        className={stacked ? 'calls stacked' : 'calls'}
        style={style}
        tabIndex={0}
        aria-label="Records"
        aria-rowcount={count + 1}
        aria-activedescendant={cursorDrawn ? `${id}-${cursorRow}` : undefined}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        <thead className={stacked ? 'visually-hidden' : undefined}>
          {table.getHeaderGroups().map((group) => (
            <tr key={group.id} aria-rowindex={1}>
              {group.headers.map((header) => (
                <th key={header.id} scope="col" className="truncate">
                  <FlexRender header={header} />
                </th>
              ))}
            </tr>
          ))}
        </thead>
        <tbody style={{ height }}>
          {table.getRowModel().rows.map((row) => {
            const place = rows.start + row.index;
            return (
              <tr
                key={firstKey + row.index}
                id={`${id}-${place}`}
                style={row.index === 0 ? { marginTop: topOf(place) } : undefined}
                aria-rowindex={place + 2}
                aria-selected={place === cursorRow}
                onClick={({ altKey }) => altKey || openEntry(row.original, place + unseen)}
              >
                <Cells row={row} columns={columns} />
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}

/** Most of a table's cost is here, so a row that has only moved is not drawn again. */
const Cells = memo(
  function Cells({ row, columns }: { row: Row<typeof features, Entry>; columns: LogColumn[] }) {
    const { record, line } = row.original;
    if (!record) return <Damaged entry={row.original} />;
    return (
      <ErrorBoundary fallback={<Damaged entry={row.original} />} resetKeys={[line]}>
        {row.getAllCells().map((cell, index) => (
          <td
            key={cell.column.id}
            className="truncate"
            data-column={cell.column.id}
            onClick={({ altKey }) => {
              const term = altKey && columns[index]?.term?.(record);
              if (term) toggleInFilter(term);
            }}
          >
            <FlexRender cell={cell} />
          </td>
        ))}
      </ErrorBoundary>
    );
  },
  (before, now) => before.row.original === now.row.original && before.columns === now.columns,
);

function definitions(columns: LogColumn[]) {
  return columns.map((column) =>
    helper.display({
      id: column.id,
      header: () => <UserText>{column.title}</UserText>,
      cell: ({ row }) => row.original.record && cellOf(column, row.original.record),
    }),
  );
}

function Damaged({ entry }: { entry: Entry }) {
  return <td className="damaged truncate">#{entry.seq} is damaged. Open it to see its line.</td>;
}

/** A row that stays keeps its element. After a jump the new rows take over the old elements, which need no new styles. */
function useFirstKey(start: number, count: number): number {
  const [last, setLast] = useState({ start, key: 0 });
  const moved = start - last.start;
  if (moved !== 0) setLast({ start, key: last.key + (Math.abs(moved) < count ? moved : 0) });
  return last.key;
}

function useGridSize(): { width: number; height: number } {
  const [size, setSize] = useState({ width: innerWidth, height: innerHeight / 2 });
  useEffect(() => {
    const observer = new ResizeObserver(([seen]) => {
      if (seen) setSize({ width: seen.target.clientWidth, height: seen.target.clientHeight });
    });
    if (grid.current) observer.observe(grid.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
