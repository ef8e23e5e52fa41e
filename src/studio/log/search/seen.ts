import { addSeen, type SeenArguments } from '../../../journal/query/seen-arguments';
import type { JournalSource } from '../../../storage/source';
import { eachSummary, piecesOf } from './summaries';

/** The operations and argument paths in a journal. It reads summaries and no lines. */
export async function seenArguments(source: JournalSource, signal?: AbortSignal): Promise<SeenArguments> {
  const seen: SeenArguments = new Map();
  const pieces = (await piecesOf(source)).map((piece) => ({ piece }));
  await eachSummary(pieces, signal, (_, summary) => addSeen(seen, summary));
  return seen;
}
