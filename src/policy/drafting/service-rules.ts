// The rules for operations that are no shell or file tool.
import type { Json, JsonObject } from '../../core/call/json';
import type { Path } from '../../core/call/path';
import { counted, formatNumber } from '../../core/call/wording';
import { ensure } from '../../core/policy/once';
import { spellJson, spellName, spellPath } from '../warnings/spell-path';
import { argumentsWith, type Limit, limitsOf } from './limits';
import { originRules, yesRule } from './origin-rules';
import type { Lookup } from './recent-runs';
import { callsOf, type OperationEvidence } from './work';
import { namesOf, textList, Writer } from './writer';

/** A lookup is required if it came before this share of a write's calls, and this many calls in all. */
const USUAL = 0.9;
const FEWEST_FOLLOWING = 5;

type Required = Lookup & { own: string; calls: number };

export function readRules(out: Writer, reads: OperationEvidence[]): void {
  if (reads.length === 0) return;
  out.paragraph();
  out.comment(`Reads, going by their names: ${counted(callsOf(reads), 'call')}. Check that each only reads.`);
  const plain = reads.filter(({ hosts }) => !hosts);
  if (plain[0]) {
    out.statement('allow', namesOf(plain));
    out.expect('allow', plain[0].name);
  }
  for (const { name, hosts } of reads) {
    if (hosts?.size) out.statement('allow', spellName(name), 'when host(url) in', textList([...hosts].sort()));
    if (hosts) out.statement(`ask ${spellName(name)}`);
  }
}

/** The writes that nearly always followed the same lookup, by that lookup. A write is under one at most. */
function byLookup(writes: OperationEvidence[]): Map<OperationEvidence, Required>[] {
  const groups = new Map<string, Map<OperationEvidence, Required>>();
  for (const write of writes) {
    const [key, lookup] = [...write.lookups].sort(([, a], [, b]) => b.calls - a.calls)[0] ?? [];
    if (key && lookup && lookup.calls >= USUAL * write.calls) ensure(groups, key, () => new Map()).set(write, lookup);
  }
  return [...groups.values()].filter((group) => callsOf([...group.keys()]) >= FEWEST_FOLLOWING);
}

function lookupRule(out: Writer, group: Map<OperationEvidence, Required>): void {
  const [lookup] = group.values();
  if (!lookup) return;
  const [their, own] = [spellPath([lookup.argument]), spellPath([lookup.own])];
  const shares = Array.from(group, ([{ name, calls }, { calls: following }], at) => {
    return `${spellName(name)}: ${formatNumber(following)} of ${formatNumber(calls)}${at === 0 ? ' followed a lookup' : ''}`;
  });
  out.comment(`${shares.join('; ')}.`);
  out.statement(
    'block',
    namesOf([...group.keys()]),
    `when count(${spellName(lookup.operation)} with ${their === own ? `same ${own}` : `their ${their} = ${own}`}`,
    'where it.outcome = "ok" in this run) = 0',
    `because ${spellJson(`Call ${lookup.operation} for this ${lookup.own} first.`)}`,
  );
}

function limitRule(out: Writer, { name, calls }: OperationEvidence, limits: Limit[]): void {
  if (limits.length === 0) return;
  const tests = limits.map(({ test }, at) => `${at === 0 ? 'when' : 'or'} ${test}`);
  out.comment(`Seen in ${counted(calls, 'call')}: ${limits.map(({ seen }) => seen).join(', ')}.`);
  out.statement('block', spellName(name), tests);
}

/** A call that is asked about, and the same without its lookup or past a limit. No value is from a recorded id or text. */
function addTests(out: Writer, name: string, limits: Limit[], withOrigin: string[], lookup?: Required): void {
  const id: [Path, Json][] = lookup ? [[[lookup.own], 'x-1']] : [];
  const within = limits.map(({ path, within: value }): [Path, Json] => [path, value]);
  const given = (args: JsonObject) => (Object.keys(args).length > 0 ? [`with ${spellJson(args)}`] : []);
  const after = lookup ? [`after ${spellName(lookup.operation)} with ${spellJson({ [lookup.argument]: 'x-1' })}`] : [];
  const request = lookup && withOrigin.includes(lookup.own) ? ['after request "It is x-1."'] : [];
  const usual = given(argumentsWith([...id, ...within]));
  out.expect('ask', name, usual, request, after);
  const number = limits.find(({ past }) => past !== undefined);
  if (number) {
    const past = argumentsWith([...id, [number.path, number.past ?? 0], ...within]);
    out.expect('block', name, given(past), request, after);
  } else if (lookup) out.expect('block', name, usual, request);
  if (request.length > 0) out.expect('block', name, usual, after);
}

export function writeRules(out: Writer, writes: OperationEvidence[], isMasked: (argument: string) => boolean): void {
  if (writes.length === 0) return;
  const groups = byLookup(writes);
  const guarded = writes.map((write) => ({
    write,
    limits: limitsOf(write),
    lookup: groups.find((group) => group.has(write))?.get(write),
  }));
  const withOrigin = originRules(out, writes, isMasked);
  out.paragraph();
  for (const group of groups) lookupRule(out, group);
  out.paragraph();
  for (const { write, limits } of guarded) limitRule(out, write, limits);
  yesRule(out, writes);
  out.paragraph();
  out.comment(`All else that was seen may write: ${counted(callsOf(writes), 'call')}. Allow each once you trust it.`);
  out.statement('ask', namesOf(writes));

  // The simplest of each kind is tested.
  const simplestFirst = guarded.toSorted((a, b) => a.limits.length - b.limits.length);
  const tested = new Set([
    simplestFirst.find(({ lookup }) => lookup) ?? simplestFirst[0],
    simplestFirst.find(({ limits }) => limits.some(({ past }) => past !== undefined)),
  ]);
  for (const each of tested) if (each) addTests(out, each.write.name, each.limits, withOrigin, each.lookup);
}
