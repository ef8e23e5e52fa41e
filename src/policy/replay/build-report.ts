import { EFFECTS } from '../../core/call/decision';
import { sha256 } from '../../core/call/sha256';
import { ensure } from '../../core/policy/once';
import type { Policy } from '../../core/policy/policy';
import { renumbered } from './listing';
import { Numbering } from './numbering';
import {
  type Bucket,
  type Cause,
  type CountName,
  DEFAULT_LINE,
  ENTRY_SIZE,
  type Group,
  KINDS,
  type Kind,
  type ReplayReport,
  type RuleName,
} from './report';
import type { ChunkResult, SourcedBucket } from './tally';

/** All that a report's counts are made from. */
type ReportInput = Pick<ReplayReport, 'policy' | 'baseline' | 'madeBy' | 'unreadable' | 'listings'> & {
  rules: RuleName[];
  buckets: Bucket[];
};

function keyOf({ kind, from, to, responsible: { policy, rule }, undetermined, changedArguments }: Cause): string {
  // An old rule may have stood on several lines, in several versions.
  return JSON.stringify([
    kind,
    from,
    to,
    policy,
    policy === 'old' ? rule?.text : rule?.line,
    undetermined,
    changedArguments,
  ]);
}

function inOrder(a: Group, b: Group): number {
  const rank = ({ kind, to }: Group) => KINDS.indexOf(kind) * EFFECTS.length + EFFECTS.indexOf(to ?? 'allow');
  return rank(a) - rank(b) || b.count - a.count;
}

function* countsOf({ stage, before, after, timeless, changedArguments }: Bucket): Generator<CountName> {
  const line = after.rule?.line ?? DEFAULT_LINE;
  if (stage === 'approval') {
    if (after.effect && after.effect !== 'ask' && (after.asks || changedArguments)) yield `approvals ${line}`;
    return;
  }
  if (before.effect && after.effect) yield `${before.effect} to ${after.effect}`;
  if (timeless) yield 'timeless';
  if (stage === 'unread') yield 'unread';
  else if (!after.doubt) yield `decided ${line}`;
  else {
    yield `doubt ${after.doubt.rule.line}`;
    if (after.effect && after.rule) yield `doubt ${line}`;
  }
}

const byEffect = <Value>(valueOf: (effect: (typeof EFFECTS)[number]) => Value) => ({
  allow: valueOf('allow'),
  ask: valueOf('ask'),
  block: valueOf('block'),
});

/** Counts the decisions that the listings hold. */
export function countBuckets({ rules, buckets, ...given }: ReportInput): ReplayReport {
  const sized = buckets.map((bucket) => ({ ...bucket, size: 0 }));
  for (const { entries } of given.listings) {
    for (let at = 1; at < entries.length; at += ENTRY_SIZE) {
      const bucket = sized[entries[at] ?? 0];
      if (bucket) bucket.size++;
    }
  }
  const byCause = new Map<string, Group>();
  const groupOfBucket = sized.map(({ cause, size }) => {
    if (!cause || size === 0) return undefined;
    const group = ensure(byCause, keyOf(cause), () => ({ ...cause, count: 0 }));
    group.count += size;
    return group;
  });
  const groups = [...byCause.values()].sort(inOrder);
  const places = new Map<Group | undefined, number>(groups.map((group, place) => [group, place]));

  const totals = new Map<CountName, number>();
  const counted = sized.map((bucket, number) => {
    const group = places.get(groupOfBucket[number]);
    const countedIn = [...countsOf(bucket)];
    if (group !== undefined) countedIn.push(`group ${group}`);
    for (const name of countedIn) totals.set(name, (totals.get(name) ?? 0) + bucket.size);
    return { ...bucket, group, countedIn };
  });
  const total = (name: CountName) => totals.get(name) ?? 0;
  const ofRule = (line: number) => ({
    line,
    decided: total(`decided ${line}`),
    undetermined: total(`doubt ${line}`),
    approvals: total(`approvals ${line}`),
  });
  const counts = Object.fromEntries(KINDS.map((kind) => [kind, 0])) as Record<Kind, number>;
  for (const { kind, count } of groups) counts[kind] += count;

  return {
    ...given,
    calls: sized.reduce((sum, { stage, size }) => sum + (stage === 'approval' ? 0 : size), 0),
    counts,
    table: byEffect((from) => byEffect((to) => total(`${from} to ${to}`))),
    groups,
    rules: rules.map(({ line, text }) => ({ text, ...ofRule(line) })),
    byDefault: ofRule(DEFAULT_LINE),
    byGuard: total('unread'),
    timeless: total('timeless'),
    buckets: counted,
  };
}

/** Adds up the chunks, whose buckets are places in `sourced`. Those of the whole are in the order that the journal first meets them. */
export async function buildReport(
  { name, text, rules }: Policy,
  sourced: SourcedBucket[],
  chunks: ChunkResult[],
): Promise<ReplayReport> {
  const buckets = new Numbering<Bucket>(JSON.stringify);
  const madeBy = new Set<string>();
  const numbers = new Array<number | undefined>(sourced.length);
  const meet = ({ bucket, hash }: SourcedBucket) => {
    if (hash !== undefined) madeBy.add(hash);
    return buckets.number(bucket);
  };
  const listings = chunks.map(({ listing }) =>
    renumbered(listing, (at) => (numbers[at] ??= sourced[at] && meet(sourced[at]))),
  );
  return countBuckets({
    policy: { name, text, hash: await sha256(text) },
    madeBy: [...madeBy],
    unreadable: chunks.reduce((sum, { unreadable }) => sum + unreadable, 0),
    rules,
    buckets: buckets.items,
    listings,
  });
}
