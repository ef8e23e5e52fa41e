import type { Summary } from '../journal/search/summary';
import { api as here, type ScanInput, type ScanName, type ScanResult } from './query-scanner';
import { inOrder, type JobControl } from './runner';
import { type Match, eachSummary } from './search/summaries';
import { withWorkers } from './threads';

/** The page itself reads this much in all, a chunk at a time, in less time than it takes to start and feed workers. */
const SMALL = { bytes: 80_000_000, ofOneChunk: 3_000_000 };

/** Starting workers waits this long, since the next key may cancel a search. */
const TYPING_MS = 120;

/** The bytes from the first of the rows to the last, and where the rows lie in those. */
function spanOf({ chunk: { blob }, rows }: Match, { size, seqs, offsets, escaped, unusual }: Summary) {
  const layout = { size, seqs, offsets, escaped, unusual };
  const [start = 0, end = 0] = [offsets[2 * (rows[0] ?? 0)], offsets[2 * (rows.at(-1) ?? 0) + 1]];
  // Lines that were edited since their summary was made must be found again in the whole.
  if (blob.size !== size || end - start > 0.9 * size) return { layout };
  const within = { ...layout, size: end - start, offsets: offsets.map((offset) => offset - start) };
  return { layout: within, span: [start, end] as const };
}

/**
 * Runs a scan on each match's lines, on every core unless there is little to read, and gives the results in order.
 * `take` gets each as soon as it is known, and so keeps what was found before an abort.
 */
export async function scanMatches<Name extends ScanName>(
  matches: Match[],
  [name, input]: [Name, ScanInput<Name>],
  { signal, progress }: JobControl,
  take?: (match: Match, result: ScanResult<Name>) => void,
): Promise<ScanResult<Name>[]> {
  const tasks = await eachSummary(matches, signal, (match, summary) => ({ match, ...spanOf(match, summary) }));
  const results: ScanResult<Name>[] = [];
  const scanOn = async (scanners: (typeof here)[]) => {
    const scanned = inOrder(scanners, tasks, async ({ scan }, { match, span, layout }) => {
      const { chunk, rows } = match;
      const result = await scan(name, span ? chunk.blob.slice(...span) : chunk.blob, layout, rows, input);
      return [match, result as ScanResult<Name>] as const;
    });
    for await (const [match, result] of scanned) {
      signal.throwIfAborted();
      take?.(match, result);
      progress(results.push(result), tasks.length);
    }
    return results;
  };
  const sizes = tasks.map(({ layout }) => layout.size);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total <= SMALL.bytes && sizes.every((size) => size <= SMALL.ofOneChunk)) return scanOn([here, here, here]);
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  return withWorkers('query', { signal, most: tasks.length }, scanOn);
}

/** The matches' lines, byte for byte, as files on a stage. */
export function extractMatches(matches: Match[], stage: string | undefined, control: JobControl): Promise<Blob[]> {
  return scanMatches(matches, ['extract', stage], control);
}
