// What the editor shows beside each rule and each default, from a replay's report.
import { type Effect, EFFECTS } from '../../core/call/decision';
import { covers } from '../../core/policy/operations';
import type { Policy, Rule } from '../../core/policy/policy';
import { DEFAULT_LINE, type ReplayReport, type RuleCount } from './report';

export interface LiveCount extends RuleCount {
  /** Of the calls that it decides, those that were recorded with another effect, and those effects. */
  changed: number;
  changedFrom: Effect[];
  /** For a default. A replay does not tell apart the defaults that have one effect, so those are counted together. */
  default?: { effect: Effect; isShared: boolean };
}

export interface RuleCounts {
  calls: number;
  changed: number;
  undetermined: number;
  unreadable: number;
  byGuard: number;
  /** In the order of their lines. A default that is not written comes last, as `DEFAULT_LINE`. */
  rules: LiveCount[];
}

export function ruleCountsOf(report: ReplayReport, policy: Policy): RuleCounts {
  const { calls, counts, unreadable, byGuard, buckets } = report;
  const zero = () => ({ decided: 0, undetermined: 0, approvals: 0, changed: 0, changedFrom: new Array<Effect>() });
  const rules = new Map(report.rules.map((rule) => [rule.line, { ...zero(), ...rule }]));
  const defaults = { allow: zero(), ask: zero(), block: zero() };
  const untold = new Map<number, number>();

  for (const { cause, after, stage, size, countedIn } of buckets) {
    const { effect, rule, doubt } = after;
    if (size === 0) continue;
    if (!effect && doubt && stage === 'first') untold.set(doubt.rule.line, (untold.get(doubt.rule.line) ?? 0) + size);
    const count = rule ? rules.get(rule.line) : effect && defaults[effect];
    if (!count) continue;
    if (countedIn.includes(`decided ${DEFAULT_LINE}`)) count.decided += size;
    if (countedIn.includes(`approvals ${DEFAULT_LINE}`)) count.approvals += size;
    if (!rule && doubt && stage === 'first') count.undetermined += size;
    if (cause?.kind !== 'changed') continue;
    count.changed += size;
    count.changedFrom = EFFECTS.filter((each) => each === cause.from || count.changedFrom.includes(each));
  }

  // A call that cannot be told at one rule may get past it.
  for (const doubtful of policy.rules.filter(({ line }) => untold.has(line))) {
    const later = policy.rules.filter((rule) => mayFollow(doubtful, rule)).flatMap(({ line }) => rules.get(line) ?? []);
    for (const count of [...later, ...Object.values(defaults)]) count.undetermined += untold.get(doubtful.line) ?? 0;
  }

  const lines = defaultsOf(policy);
  const ofDefaults = lines.map(({ line, effect }) => {
    const isShared = lines.filter((other) => other.effect === effect).length > 1;
    return { ...defaults[effect], line, text: `default ${effect}`, default: { effect, isShared } };
  });
  const place = ({ line }: LiveCount) => (line === DEFAULT_LINE ? Number.MAX_SAFE_INTEGER : line);
  const all = [...rules.values(), ...ofDefaults].sort((a, b) => place(a) - place(b));
  return { calls, changed: counts.changed, undetermined: counts.undetermined, unreadable, byGuard, rules: all };
}

function defaultsOf({ defaultLines, sections, default: effect }: Policy) {
  const isWritten = defaultLines.some(({ line }) => line < (sections[0]?.line ?? Infinity));
  return isWritten ? defaultLines : [...defaultLines, { line: DEFAULT_LINE, effect }];
}

/** Whether a call that `first` was tried on could come to `next`. Two patterns with a `*` are taken to overlap. */
function mayFollow(first: Rule, next: Rule): boolean {
  if (next.line <= first.line || (first.section ?? next.section) !== next.section) return false;
  const names = (rule: Rule) => rule.operations.map(({ name }) => name);
  const isWild = (rule: Rule) => names(rule).some((name) => name.includes('*'));
  const meets = (one: Rule, other: Rule) => names(one).some((name) => covers(other.operations, name));
  return meets(first, next) || meets(next, first) || (isWild(first) && isWild(next));
}

/** About the bytes that are decided before a typist looks up. */
const FIRST_BYTES = 500_000;
const GROWTH = 6;

/** The chunks to count from in turn, each time further back, and last of all the first. `sizes` are in bytes. */
export function stagesOf(sizes: number[]): number[] {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const stages: number[] = [];
  let [covered, wanted] = [0, FIRST_BYTES];
  for (let from = sizes.length - 1; from > 0; from--) {
    covered += sizes[from] ?? 0;
    if (covered > total / 3) break;
    if (covered < wanted) continue;
    stages.push(from);
    wanted = covered * GROWTH;
  }
  return [...stages, 0];
}
