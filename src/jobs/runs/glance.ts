import type { Zone } from '../../core/call/time-zones';
import { type Glance, glanceOf, type GlanceShare, glanceShare } from '../../journal/runs/glance';
import { addSentTotals, amountsAmong, type SentTotal } from '../../journal/runs/sent-totals';
import { type Place, spellPlace } from '../../journal/search/place';
import { addSeen } from '../../journal/search/seen-arguments';
import type { TimeRange } from '../../journal/search/time-terms';
import type { SeenArguments } from '../../policy/warnings/seen-arguments';
import { scanChunks } from '../query';
import type { JobControl } from '../runner';
import type { Match } from '../search/search';
import { eachSummary } from '../search/summaries';

const shares = new WeakMap<Match, { zone: Zone; share: GlanceShare }>();
const totals = new WeakMap<Match, { amount: string; totals: SentTotal[] }>();

/** The figures of some matches. Each chunk's share is worked out once. */
export async function glanceAt(matches: Match[], within: TimeRange, zone: Zone, signal: AbortSignal): Promise<Glance> {
  const all: GlanceShare[] = [];
  await eachSummary(matches, signal, (match, summary) => {
    const known = shares.get(match);
    const share = known && known.zone === zone ? known.share : glanceShare(summary, match.rows, zone);
    shares.set(match, { zone, share });
    all.push(share);
  });
  return glanceOf(all, within, zone);
}

/** The arguments that sound like amounts, in the chunks that have a match. */
export async function amountsNear(matches: Pick<Match, 'chunk'>[], signal: AbortSignal): Promise<Place[]> {
  const seen: SeenArguments = new Map();
  await eachSummary(matches, signal, (_, summary) => addSeen(seen, summary));
  return amountsAmong([...seen.values()].flatMap(({ paths }) => Array.from(paths.values(), ({ path }) => path)));
}

/** This reads lines, each chunk once for the same amount. */
export async function sentTotalsOf(matches: Match[], place: Place, control: JobControl): Promise<SentTotal[]> {
  const amount = spellPlace(place);
  await scanChunks(
    matches.filter((match) => totals.get(match)?.amount !== amount),
    {
      select: async (match) => ({ ...match, summary: await match.chunk.summary() }),
      read: (scanner, selection) => scanner.sentTotals(selection, place),
      take: (match, found = []) => totals.set(match, { amount, totals: found }),
    },
    control,
  );
  return addSentTotals(matches.flatMap((match) => totals.get(match)?.totals ?? []));
}
