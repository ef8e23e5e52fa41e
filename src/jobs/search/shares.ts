// A figure over some matches is the sum of each match's share. A share is kept for as long as its match is, so a new
// record costs only the chunk that it is in.
import { once } from '../../core/policy/once';
import type { Rows } from '../../journal/search/match-summary';
import type { Summary } from '../../journal/search/summary';
import { scanMatches } from '../query';
import type { ScanInput, ScanName, ScanResult } from '../query-scanner';
import type { JobControl } from '../runner';
import { eachSummary, type Match } from './summaries';

/** `work` is asked only for the shares that are not known for this `input`. */
function keptShares<Input, Control, Share>(
  work: (matches: Match[], input: Input, control: Control, keep: (match: Match, share: Share) => void) => unknown,
) {
  const sharesOf = once<Match, Map<string, Share>>(() => new Map());
  return async (matches: Match[], input: Input, control: Control): Promise<Share[]> => {
    const key = JSON.stringify([input]);
    const unknown = matches.filter((match) => !sharesOf(match).has(key));
    await work(unknown, input, control, (match, share) => sharesOf(match).set(key, share));
    return matches.map((match) => sharesOf(match).get(key)).filter((share) => share !== undefined);
  };
}

export const sharesOfSummaries = <Share, Input = undefined>(
  of: (summary: Summary, rows: Rows, input: Input) => Share,
) =>
  keptShares<Input, AbortSignal, Share>((matches, input, signal, keep) =>
    eachSummary(matches, signal, (match, summary) => keep(match, of(summary, match.rows, input))),
  );

export const sharesOfLines = <Name extends ScanName>(name: Name) =>
  keptShares<ScanInput<Name>, JobControl, ScanResult<Name>>((matches, input, control, keep) =>
    scanMatches(matches, [name, input], control, keep),
  );
