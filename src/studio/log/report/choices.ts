import { spellPath } from '../../../journal/search/argument-path';
import { addSeen } from '../../../journal/search/seen-arguments';
import { type SeenArguments } from '../../../policy/warnings/seen-arguments';
import type { JournalSource } from '../../../journal/search/source';
import { eachSummary, newestChunksFirst } from '../../../jobs/search/summaries';

/** What the form offers, from the journal's summaries. */
export interface Choices {
  agents: string[];
  /** The arguments whose names sound like amounts. */
  amounts: string[];
}

const SOUNDS_LIKE_AMOUNT = /(amount|price|total|cost|cents|quantity)$/i;
const MOST_AMOUNTS = 8;

export async function choicesIn(source: JournalSource, signal: AbortSignal): Promise<Choices> {
  const agents = new Set<string>();
  const seen: SeenArguments = new Map();
  const chunks = (await newestChunksFirst(source)).map((chunk) => ({ chunk }));
  await eachSummary(chunks, signal, (_, summary) => {
    for (const agent of summary.entries.agent) agents.add(agent);
    addSeen(seen, summary);
  });
  const names = [...seen.values()].flatMap(({ paths }) => Array.from(paths.values(), ({ path }) => spellPath(path)));
  const amounts = [...new Set(names)].filter((name) => SOUNDS_LIKE_AMOUNT.test(name));
  return { agents: [...agents].sort(), amounts: amounts.slice(0, MOST_AMOUNTS) };
}
