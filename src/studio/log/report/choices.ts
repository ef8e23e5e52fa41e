import { spellPlace } from '../../../journal/search/place';
import type { JournalSource } from '../../../journal/search/source';
import { amountsNear } from '../../../jobs/runs/glance';
import { eachSummary, newestChunksFirst } from '../../../jobs/search/summaries';

/** What the form offers, from the journal's summaries. */
export interface Choices {
  agents: string[];
  /** The arguments whose names sound like amounts. */
  amounts: string[];
}

export async function choicesIn(source: JournalSource, signal: AbortSignal): Promise<Choices> {
  const agents = new Set<string>();
  const chunks = (await newestChunksFirst(source)).map((chunk) => ({ chunk }));
  await eachSummary(chunks, signal, (_, summary) => summary.entries.agent.forEach((agent) => agents.add(agent)));
  return { agents: [...agents].sort(), amounts: (await amountsNear(chunks, signal)).map(spellPlace) };
}
