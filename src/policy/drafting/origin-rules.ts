// The rules on where a write's ids and addresses come from, and on the user's yes. They need records with requests.
import type { SentCall } from '../../core/call/sent-call';
import { counted, formatNumber } from '../../core/call/wording';
import { askedAction, type JournalRecord } from '../../core/journal/record';
import { History } from '../../core/policy/history';
import { pastCall } from '../../core/policy/history/calls';
import { ensure } from '../../core/policy/once';
import { namedValuesIn, ORIGINS_POLICY, RunOrigins } from '../origins';
import { sumOf } from '../sum';
import { spellJson, spellPath } from '../warnings/spell-path';
import { isIdentifier } from './names';
import { forgetOldest } from './recent-runs';
import type { OperationEvidence } from './work';
import { namesOf, Writer } from './writer';

const MOST_RUNS = 500;
const MOST_CALLS_A_RUN = 500;
const FEWEST = 5;
/** An argument gets a rule if this share of its values came from the user or a lookup. */
const USUALLY_KNOWN = 0.9;
/** The rule on a yes only asks, as the draft would anyway, so less will do. */
const USUALLY_AGREED = 0.75;
const YES = String.raw`\b(yes|confirm|proceed|go ahead)\b`;
const SAYS_YES = new RegExp(YES, 'i');

/** Of one call: whether it followed a yes, and for each argument with an id or address, whether that was known. */
export interface SeenOrigins {
  agreed: boolean;
  known: [argument: string, isKnown: boolean][];
}

/** The requests and answers of the latest runs. Of a very long run, only the start is learned from. */
export class RecentOrigins {
  private readonly runs = new Map<string, { history: History; calls: number; unread: SentCall[] }>();

  /** Takes records in the journal's order. With `judge`, it tells of this one, if its requests were kept. */
  add(run: string, record: JournalRecord, judge: boolean): SeenOrigins | undefined {
    if (record.action.requests === undefined && !this.runs.has(run)) return undefined;
    const known = ensure(this.runs, run, () => ({ history: new History(ORIGINS_POLICY), calls: 0, unread: [] }));
    forgetOldest(this.runs, MOST_RUNS);
    if (++known.calls > MOST_CALLS_A_RUN) return undefined;
    const call = pastCall(record, record.seq);
    if (call) known.unread.push(call);
    known.history.addRequests(record, record.seq);
    if (!judge || record.action.requests === undefined) return undefined;

    const origins = new RunOrigins(known.history, record, record.seq);
    const named = namedValuesIn(askedAction(record)).filter(({ path, isWhole }) => isWhole && path.length === 2);
    // Reading the answers is most of the work, and in many runs no call names an id or an address.
    if (named.length > 0) for (const each of known.unread.splice(0)) known.history.add(each);
    return {
      agreed: SAYS_YES.test(origins.request().text ?? ''),
      known: named.map(({ path, value }) => [String(path[1]), ['user', 'answer'].includes(origins.of(value).from)]),
    };
  }
}

interface Share {
  some: number;
  all: number;
}

const MOST_ARGUMENTS = 20;

/** For the calls of one operation. */
export class OriginCounts {
  readonly agreed: Share = { some: 0, all: 0 };
  readonly known = new Map<string, Share>();

  add({ agreed, known }: SeenOrigins): void {
    const count = (share: Share | undefined, holds: boolean) => {
      if (!share) return;
      share.all++;
      if (holds) share.some++;
    };
    count(this.agreed, agreed);
    for (const [name, isKnown] of known) {
      if (!this.known.has(name) && this.known.size < MOST_ARGUMENTS) this.known.set(name, { some: 0, all: 0 });
      count(this.known.get(name), isKnown);
    }
  }
}

/** The writes that have this share, and their counts together. Undefined if those are too few. */
function usual(writes: OperationEvidence[], least: number, shareOf: (counts: OriginCounts) => Share | undefined) {
  const found = writes.flatMap(({ name, origins }) => {
    const share = shareOf(origins);
    return share && share.all > 0 && share.some >= least * share.all ? { name, ...share } : [];
  });
  const [some, all] = [sumOf(found, (each) => each.some), sumOf(found, (each) => each.all)];
  return all >= FEWEST ? { spelt: namesOf(found), some: formatNumber(some), all } : undefined;
}

const usuallyAgreed = (writes: OperationEvidence[]) => usual(writes, USUALLY_AGREED, ({ agreed }) => agreed);

/** Gives the arguments that it guards. One that the draft masks gets no rule, since a masked value cannot be looked for. */
export function originRules(
  out: Writer,
  writes: OperationEvidence[],
  isMasked: (argument: string) => boolean,
): string[] {
  const names = [...new Set(writes.flatMap(({ origins }) => [...origins.known.keys()]))].sort();
  const guarded = names.flatMap((name) => {
    const share = isMasked(name) ? undefined : usual(writes, USUALLY_KNOWN, ({ known }) => known.get(name));
    return share ? { name, ...share } : [];
  });
  out.paragraph();
  if (guarded.length > 0 || usuallyAgreed(writes)) {
    out.comment('Records will hold what users write, which rules below read.');
    out.statement('keep requests');
  }
  for (const { name, spelt, some, all } of guarded) {
    const path = spellPath([name]);
    const things = isIdentifier(name) ? counted(all, 'id') : counted(all, 'address', 'addresses');
    const test = [`and not (${path} comes from user`, `or ${path} comes from answers(* in this run))`];
    const because = `because ${spellJson(`Ask the user for this ${name}, or look it up.`)}`;
    out.comment(`${path}: ${some} of ${things} came from the user or a lookup.`);
    out.statement('block', spelt, `when ${path} is present`, test, because);
  }
  return guarded.map(({ name }) => name);
}

/** It needs the `keep requests` of `originRules`. */
export function yesRule(out: Writer, writes: OperationEvidence[]): void {
  const agreed = usuallyAgreed(writes);
  if (!agreed) return;
  const test = `when not request() matches ${spellJson(`(?i)${YES}`)}`;
  out.paragraph();
  out.comment(`${agreed.some} of ${counted(agreed.all, 'call')} followed a yes from the user.`);
  out.statement('ask', agreed.spelt, test, 'because "The user has not said yes."');
}
