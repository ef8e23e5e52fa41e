import { cautionsFor } from '../journal/retention';
import { summarize } from '../journal/search/summary';
import { historyNeeds } from '../core/policy/history';
import { ownJournal, segmentSummary } from '../storage/indexeddb/own-journal';
import { policyInForce } from '../storage/indexeddb/policies';
import {
  changeRetention,
  type Plan,
  planRemoval,
  type Question,
  readRetention,
  removeDays,
} from '../storage/indexeddb/retention';
import type { StoredChunk } from '../storage/indexeddb/stored-chunks';
import { checkJournal } from './check';
import type { JobControl } from './runner';
import { catchUpTree } from './sign';
import { DAY_MS } from '../core/call/durations';

/** Removes the days that are due, or leaves a question about them for a person. One tab at a time does it. */
export async function applyRetention(control: JobControl): Promise<void> {
  await navigator.locks.request('okay-guard:retention', { signal: control.signal }, async () => {
    const { keep, question: asked } = await readRetention();
    if (keep === undefined) return;
    const plan = await planRemoval(keep);
    if (!plan && asked) await changeRetention({ question: undefined });
    if (!plan || asked) return;
    const question = await weigh(plan, control);
    await catchUpTree(control);
    // The check takes a while, and retention may have been changed meanwhile.
    if ((await readRetention()).keep !== keep) return;
    await (question.cautions.length > 0 ? changeRetention({ question }) : removeDays(keep, question));
  });
}

async function weigh(plan: Plan, control: JobControl): Promise<Question> {
  const { total, findingsByDay } = await checkJournal(await ownJournal.snapshot(), control);
  const inDays = plan.removal.days.reduce((sum, day) => sum + (findingsByDay.get(day) ?? 0), 0);
  return questionAbout(plan, plan.staying.length === 0 ? total : inDays);
}

/** What there is to ask before a removal, given how many findings its days have. */
export async function questionAbout({ removal, going, staying }: Plan, findings: number): Promise<Question> {
  const now = new Date().toISOString();
  const needs = historyNeeds((await policyInForce()).policy);
  const everything = staying.length === 0;
  const recent = staying.filter(({ day }) => Date.parse(now) - Date.parse(day) < RECENT_MS);
  const cautions = cautionsFor({
    now,
    everything,
    lastDay: removal.days.at(-1) ?? '',
    findings,
    windowMs: needs?.windowMs,
    openRuns: needs?.byRun ? await runsInBoth(going, recent) : 0,
  });
  return { removal, cautions };
}

/** A run with a call today or yesterday is taken to be going on. */
const RECENT_MS = 2 * DAY_MS;

async function runsInBoth(going: StoredChunk[], recent: StoredChunk[]): Promise<number> {
  const open = new Set<string>();
  for (const chunk of recent) for (const run of await runsIn(chunk)) open.add(run);
  const before = open.size;
  for (const chunk of going) for (const run of await runsIn(chunk)) open.delete(run);
  return before - open.size;
}

async function runsIn({ place, blob }: StoredChunk): Promise<string[]> {
  if ('segment' in place) return (await segmentSummary(place.segment)).runs;
  return summarize(new Uint8Array(await (await blob()).arrayBuffer())).runs;
}
