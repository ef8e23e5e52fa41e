import type { Masking } from '../core/call/path';
import { linesIn } from '../core/journal/lines';
import { draftPolicy } from '../policy/drafting/draft-policy';
import { Evidence } from '../policy/drafting/evidence';
import type { Filter } from '../journal/search/filter';
import { matchingLines } from '../journal/replay-filter';
import { replayable } from '../policy/replay/reader';
import { withBytes } from '../storage/indexeddb/with-bytes';

const evidence = new Evidence();

export const api = {
  /** Give it the chunks in order, each once the one before is done. */
  read: (lines: Blob, filter?: Filter) =>
    withBytes(lines, (bytes) => {
      const wanted = filter && new Set(matchingLines(bytes, filter));
      for (const { start, text } of linesIn(bytes)) {
        const record = wanted?.has(start) === false ? undefined : replayable(text);
        if (record) evidence.add(record);
      }
    }),
  draft: (masking?: Masking) => ({ text: draftPolicy(evidence, masking), calls: evidence.calls.learned }),
};
