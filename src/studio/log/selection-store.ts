// Where the user is in the list. Places count from the top of the listing, new rows included.
import { create } from 'zustand';
import { useJournal } from '../journal-store';
import { navigate, useRoute } from '../route';
import { reportProblem } from '../shell/problems';
import { type Entry, Listing } from '../../jobs/search/listing';
import { isAboutAnotherJournal, linkHashOf, useMissedLink } from './linked-journal';
import { useView, type View } from './view-store';

interface Selection {
  /** The row that the keys act on. */
  cursor?: number;
  /** The route's record. It has no entry if the journal does not hold that number. */
  open?: { seq: number; entry?: Entry };
  /** How many rows are scrolled out of view at the top. */
  scrolledPast: number;
  /** How many rows at the top came while the user was reading, and are not shown yet. */
  unseen: number;
  /** A new object each time the list is to scroll to a place. */
  reveal?: { place: number };
}

const NOTHING: Selection = { scrolledPast: 0, unseen: 0 };

export const useSelection = create<Selection>(() => NOTHING);

/** The entry last opened from the list. A damaged journal can have two with one number, so it is not looked up again. */
let chosen: Entry | undefined;

/** Keeps the selection in step with the route and the listing. Returns the way to stop. */
export function followSelection(): () => void {
  const stops = [
    useView.subscribe(listingChanged),
    useRoute.subscribe(({ record, hash, journal }, before) => {
      if (record === undefined || isAboutAnotherJournal()) useSelection.setState({ open: undefined });
      else if (record !== before.record || hash !== before.hash || journal !== before.journal) findOpenRecord();
    }),
    useSelection.subscribe((selection) => {
      if (selection.unseen > 0 && !isReading(selection)) useSelection.setState({ unseen: 0 });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    useSelection.setState(NOTHING, true);
  };
}

export function openEntry(entry: Entry, place: number): void {
  const replace = useRoute.getState().record !== undefined;
  useSelection.setState({ open: { seq: entry.seq, entry }, cursor: place });
  chosen = entry;
  navigate({ record: entry.seq, hash: linkHashOf(entry) }, { replace });
}

export function closeRecord({ keepCursor = false } = {}): void {
  navigate({ record: undefined });
  if (!keepCursor) useSelection.setState({ cursor: undefined });
}

/** An open record's pane follows the cursor. */
export function moveCursor(rows: number): void {
  const { cursor, unseen, scrolledPast, open } = useSelection.getState();
  const { count } = useView.getState().listing;
  if (count === 0) return;
  const from = cursor ?? unseen + scrolledPast - Math.sign(rows);
  const place = Math.max(unseen, Math.min(count - 1, from + rows));
  useSelection.setState({ cursor: place, reveal: { place } });
  if (open) openCursor();
}

export function openCursor(): void {
  const { cursor, unseen, scrolledPast } = useSelection.getState();
  const place = cursor ?? unseen + scrolledPast;
  const { listing } = useView.getState();
  listing.read(place, place + 1).then(([entry]) => {
    if (entry && (useSelection.getState().cursor ?? place) === place) openEntry(entry, place);
  }, reportProblem);
}

export function showUnseen(): void {
  useSelection.setState({ unseen: 0, reveal: { place: 0 } });
}

function isReading({ scrolledPast, cursor, open }: Selection): boolean {
  return scrolledPast > 0 || cursor !== undefined || open?.entry !== undefined;
}

function listingChanged(view: View, before: View): void {
  if (view.listing === before.listing) return;
  const selection = useSelection.getState();
  const added = view.listing.count - before.listing.count;
  const grew = view.search === before.search && before.stage === 'done' && view.stage === 'done' && added >= 0;
  if (grew) {
    const { unseen, cursor, open } = selection;
    if (before.listing.count > 0 && isReading(selection)) {
      useSelection.setState({ unseen: unseen + added, cursor: cursor === undefined ? cursor : cursor + added });
    }
    if (!open?.entry) findOpenRecord();
    return;
  }
  if (view.search !== before.search || before.stage === 'done') {
    useSelection.setState({ cursor: undefined, unseen: 0, reveal: { place: 0 } });
  }
  chosen = undefined;
  if (view.stage === 'done' || !selection.open) findOpenRecord();
}

function findOpenRecord(): void {
  const { record: seq, hash } = useRoute.getState();
  const { source, chunks, listing, stage } = useView.getState();
  if (seq === undefined || stage === 'opening' || isAboutAnotherJournal()) return;
  if (chosen?.seq === seq && linkHashOf(chosen) === hash && useSelection.getState().open?.entry === chosen) return;
  const find = async () => {
    const everything = Listing.everything(chunks);
    const [anywhere, place] = await Promise.all([everything.placeOf(seq), listing.placeOf(seq)]);
    const [entry] = anywhere === -1 ? [] : await everything.read(anywhere, anywhere + 1);
    const route = useRoute.getState();
    if (route.record !== seq || route.hash !== hash || useView.getState().stage === 'opening') return;
    if (useJournal.getState().source !== source || isAboutAnotherJournal()) return;
    const found = entry && linkHashOf(entry);
    if (hash !== undefined && found !== hash) useMissedLink.setState({ hash });
    if (hash !== undefined && found !== undefined && found !== hash) {
      useSelection.setState({ open: undefined, cursor: undefined });
      return;
    }
    const { open, unseen } = useSelection.getState();
    if (open?.seq !== seq || open.entry?.line !== entry?.line) useSelection.setState({ open: { seq, entry } });
    if (place === -1 || useView.getState().listing !== listing) useSelection.setState({ cursor: undefined });
    else useSelection.setState({ cursor: place, reveal: { place }, unseen: place < unseen ? 0 : unseen });
    if (found !== undefined && hash === undefined) navigate({ hash: found }, { replace: true });
  };
  find().catch(reportProblem);
}
