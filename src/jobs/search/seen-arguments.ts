import { addSeen } from '../../journal/search/seen-arguments';
import { type SeenArguments } from '../../policy/warnings/seen-arguments';
import type { JournalSource } from '../../journal/search/source';
import { eachSummary, newestChunksFirst } from './summaries';

/** The operations and argument paths in a journal. It reads summaries and no lines. */
export async function seenArguments(source: JournalSource, signal?: AbortSignal): Promise<SeenArguments> {
  const seen: SeenArguments = new Map();
  const chunks = (await newestChunksFirst(source)).map((chunk) => ({ chunk }));
  await eachSummary(chunks, signal, (_, summary) => addSeen(seen, summary));
  return seen;
}
