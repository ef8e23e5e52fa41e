import type { Policy } from '../../core/policy/policy';
import { causeOf } from './cause';
import { countBuckets } from './build-report';
import { type Bucket, ENTRY_SIZE, type ReplayReport } from './report';
import { RuleMatcher } from './rule-matcher';

/**
 * How `policy` decides a journal's calls, against how another policy decides them. `report` is the replay of `policy`,
 * and `baseline` that of the other over the same chunks, so both list the same decisions in the same order.
 */
export function compareReplays(policy: Policy, report: ReplayReport, baseline: ReplayReport): ReplayReport {
  const { hash, text } = baseline.policy;
  const matcher = new RuleMatcher(policy, new Map([[hash, text]]));
  const buckets: Bucket[] = [];
  const numbers: (number | undefined)[][] = [];

  const addPair = (now: number, before: number) => {
    const [ours, theirs] = [report.buckets[now], baseline.buckets[before]];
    if (!ours || !theirs) throw new Error('A listing names a bucket that its report lacks.');
    const { stage, changedArguments, after } = ours;
    const pair = { stage, changedArguments, timeless: ours.timeless || theirs.timeless, before: theirs.after, after };
    return buckets.push({ ...pair, cause: causeOf(pair, matcher, hash) }) - 1;
  };
  const pairOf = (now = 0, before = 0) => ((numbers[now] ??= [])[before] ??= addPair(now, before));

  const listings = report.listings.map(({ entries: ours, answers }, chunk) => {
    const theirs = baseline.listings[chunk];
    if (theirs?.entries.length !== ours.length) throw new Error('The journal changed meanwhile. Replay it again.');
    const entries = ours.slice();
    for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
      entries[at + 1] = pairOf(ours[at + 1], theirs.entries[at + 1]);
      entries[at + 3] = theirs.entries[at + 2] ?? 0;
    }
    return { entries, answers, baselineAnswers: theirs.answers };
  });
  return countBuckets({ ...report, baseline: baseline.policy, buckets, listings });
}
