import type { Numbering } from './numbering';
import type { Overview } from './chunk-overview';
import type { Listing } from './report';
import type { CallDecider } from './call-decider';
import type { SourcedBucket } from './tally';

/** One replay's policy, and the buckets that its chunks share. */
export interface ReplayContext {
  decider: CallDecider;
  buckets: Numbering<SourcedBucket>;
}

/** What a replay made of one chunk. */
export interface CachedChunk {
  by: ReplayContext;
  unreadable: number;
  listing: Listing;
  /** Its `calls` are numbers among the shapes of the whole journal. */
  overview: Pick<Overview, 'calls' | 'tickets'> & Partial<Pick<Overview, 'rare'>>;
  /** Names the whole journal whose history gave the listing's answers. Absent if only a part of one did. */
  history?: string;
}
