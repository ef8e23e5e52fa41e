// The one planner of removals, for the studio's retention and the command's `--keep`. It goes by the lines themselves.
import { DAY_MS } from '../call/durations';
import type { Bytes } from '../call/sha256';
import { counted, formatNumber } from '../call/wording';
import { type Chain, dayOf } from '../journal/chain';
import { recordsIn } from '../journal/lines';
import type { JournalRecord } from '../journal/record';
import type { Verification } from '../journal/verify-journal';
import { historyNeeds } from '../policy/history/needs';
import type { Policy } from '../policy/policy';

/** The longest that can be asked for: a hundred years. */
export const MOST_DAYS = 36_500;

/** The number in "keep N days" as a person typed it. Undefined unless it is a whole number from 1 to `MOST_DAYS`. */
export function parseKeep(text: string): number | undefined {
  const keep = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  return keep >= 1 && keep <= MOST_DAYS ? keep : undefined;
}

/** The oldest UTC day that stays. A day goes only once all of it is more than `keep` days old. */
export function firstKeptDay(keep: number, now: string): string {
  return dayOf(new Date(Date.parse(now) - keep * DAY_MS).toISOString());
}

/** What goes, of things in the journal's order. Only the front can go, or the chain would have a gap. */
export function expired<Dated extends { day: string }>(journal: readonly Dated[], keep: number, now: string): Dated[] {
  const oldest = firstKeptDay(keep, now);
  const firstKept = journal.findIndex(({ day }) => day >= oldest);
  return journal.slice(0, firstKept === -1 ? undefined : firstKept);
}

/** The days that go, oldest first, and the numbers of their first and last records. */
export interface Removal {
  days: string[];
  first: number;
  last: number;
}

/** `10 days, 2026-09-01 to 2026-09-10, with 1,200 records (#1 to #1200)` */
export function describeRemoval({ days, first, last }: Removal): string {
  const dates = days.length === 1 ? days.join() : `${days[0] ?? ''} to ${days.at(-1) ?? ''}`;
  const numbers = first === last ? `#${first}` : `#${first} to #${last}`;
  return `${counted(days.length, 'day')}, ${dates}, with ${counted(last - first + 1, 'record')} (${numbers})`;
}

/** A reason to ask a person before removing days. */
export interface Caution {
  kind: 'findings' | 'history' | 'runs' | 'clock' | 'everything';
  message: string;
}

export interface Terms {
  keep: number;
  now: string;
  /** The one in force. */
  policy: Policy | undefined;
  /** The last time that was taken for right. The command, which remembers none, has only the journal's days to go by. */
  clockSeen?: string;
}

/** A step of the clock of up to this many days is a studio that was closed for a weekend. A longer one may be a leap. */
const LONGEST_STEP_DAYS = 3;
/** The same for a gap between a journal's days, which a quiet agent leaves too. */
const LONGEST_GAP_DAYS = 30;
/** A run with a call today or yesterday is taken to be going on. */
const RECENT_MS = 2 * DAY_MS;

const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

export function clockMayHaveLeapt(keep: number, clockSeen: string, now: string): boolean {
  return daysBetween(clockSeen, now) > Math.max(2, Math.min(keep, LONGEST_STEP_DAYS));
}

/** The reasons to ask that need no line to be read. `nextDay` is the first that stays. */
export function cautionsFor(lastDay: string, nextDay: string | undefined, terms: Terms): Caution[] {
  const { keep, now, policy, clockSeen } = terms;
  const cautions: Caution[] = [];
  const windowMs = (policy && historyNeeds(policy)?.windowMs) ?? 0;
  if (Date.parse(lastDay) + DAY_MS > Date.parse(now) - windowMs) {
    const reach = formatNumber(Math.ceil(windowMs / DAY_MS));
    const message = `The policy looks back ${reach} days, into these days. Without them its counts and sums are unknown, so the calls that they limit will be blocked while it does.`;
    cautions.push({ kind: 'history', message });
  }
  const [from, to] = clockSeen === undefined ? [lastDay, nextDay ?? lastDay] : [clockSeen, now];
  const leapt =
    clockSeen === undefined
      ? daysBetween(from, to) > Math.max(keep, LONGEST_GAP_DAYS)
      : clockMayHaveLeapt(keep, from, to);
  if (leapt) {
    const message = `The date went from ${dayOf(from)} to ${dayOf(to)} in one step. If the clock is wrong, these days are not old.`;
    cautions.push({ kind: 'clock', message });
  }
  if (nextDay === undefined) {
    const message = `That is every record, as it would be if the clock were wrong. The clock says that today is ${dayOf(now)}.`;
    cautions.push({ kind: 'everything', message });
  }
  return cautions;
}

/** A day's file or a stored chunk. */
export interface Part {
  day: string;
  name?: string;
}

export interface Prunable<Each extends Part> {
  chain: Chain;
  /** In the journal's order. */
  parts: Each[];
  bytes: (part: Each) => AsyncIterable<{ bytes: Bytes }>;
  /** `verifyJournal` on these very lines, with all that was given for them. It is called only if some are due. */
  verify: () => Promise<Verification & { explanation: { total: number } }>;
}

export interface Plan<Each> {
  going: Each[];
  removal: Removal;
  /** The chain without them. */
  chain: Chain;
  /** With any, nothing may go until a person has agreed to each. */
  cautions: Caution[];
}

/** Some lines are kept under a day that is not theirs. The message says which. */
export class Misfiled extends Error {}

/** What would go, up to `lastDay` if that is given. Undefined if nothing. */
export async function planRemoval<Each extends Part>(
  journal: Prunable<Each>,
  terms: Terms & { lastDay?: string },
): Promise<Plan<Each> | undefined> {
  const { chain, parts } = journal;
  const { keep, now, policy } = terms;
  const due = expired(parts, keep, now);
  const later = due.findIndex(({ day }) => terms.lastDay !== undefined && day > terms.lastDay);
  const going = later === -1 ? due : due.slice(0, later);
  const staying = parts.slice(going.length);
  const days = [...new Set(going.map(({ day }) => day))];
  const lastDay = days.at(-1);
  if (lastDay === undefined) return undefined;

  const { verdict, soundThrough, explanation } = await journal.verify();
  const gone = await survey(journal, going, firstKeptDay(keep, now));
  const end = gone.last?.seq ?? chain.start.seq - 1;
  // The record after them vouches for them, so a finding that it is missing would go with them too.
  const damaged = verdict === 'broken' && soundThrough <= end;
  const next = damaged ? await firstOf(journal, staying) : gone.last && { seq: end + 1, prev: gone.last.hash };
  const start = next && next.seq > chain.start.seq ? next : chain.start;

  const cautions = cautionsFor(lastDay, staying[0]?.day, terms);
  if (damaged) {
    const message = `The check has ${counted(explanation.total, 'finding')}, and these days are in doubt. Removing them would hide the damage.`;
    cautions.unshift({ kind: 'findings', message });
  }
  if (policy && historyNeeds(policy)?.byRun) {
    const recent = staying.filter(({ day }) => Date.parse(now) - Date.parse(day) < RECENT_MS);
    const open = [...(await survey(journal, recent)).runs].filter((run) => gone.runs.has(run)).length;
    const message = `The policy counts the calls of a run, and these days hold calls of ${counted(open, 'run')} still going on.`;
    if (open > 0) cautions.push({ kind: 'runs', message });
  }

  const head = chain.head.seq < start.seq ? { seq: start.seq - 1, hash: start.prev } : chain.head;
  // What is taken for gone beyond the last line may have been of any later day.
  const removed =
    start === chain.start ? chain.removed : start.seq === end + 1 ? { seq: end, day: lastDay } : undefined;
  const first = Math.min(gone.first?.seq ?? Infinity, chain.start.seq);
  const removal = { days, first, last: (next ?? start).seq - 1 };
  return { going, removal, chain: { ...chain, start, head, removed }, cautions };
}

/** Throws at lines that end on or after `firstKept`, which a wrong day would otherwise take with it. */
async function survey<Each extends Part>(journal: Prunable<Each>, parts: Each[], firstKept?: string) {
  const found: { first?: JournalRecord; last?: JournalRecord; runs: Set<string> } = { runs: new Set() };
  for (const part of parts) {
    let recent: JournalRecord | undefined;
    for await (const { bytes } of journal.bytes(part)) {
      for (const record of recordsIn(bytes)) {
        recent = firstKept !== undefined && dayOf(record.time) >= firstKept ? (recent ?? record) : undefined;
        found.first ??= record;
        found.last = record;
        if (record.action.run !== undefined && !record.imported) found.runs.add(record.action.run);
      }
    }
    if (recent) {
      const fact = `holds #${recent.seq}, of ${dayOf(recent.time)}`;
      const where = part.name === undefined ? `What is stored under ${part.day}` : part.name;
      const remedy = part.name === undefined ? 'Check the chain.' : "Move it to that day's file.";
      throw new Misfiled(`${where} ${fact}. ${remedy}`);
    }
  }
  return found;
}

/** Damaged days cannot say where they ended, so the journal starts again at the first record that stays. */
async function firstOf<Each extends Part>(journal: Prunable<Each>, parts: Each[]): Promise<Chain['start']> {
  const { head } = journal.chain;
  const pastHead = { seq: head.seq + 1, prev: head.hash };
  for (const part of parts) {
    for await (const { bytes } of journal.bytes(part)) {
      for (const { seq, prev } of recordsIn(bytes)) return seq <= head.seq ? { seq, prev } : pastHead;
    }
  }
  return pastHead;
}
