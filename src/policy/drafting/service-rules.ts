// The rules for operations that are no shell or file tool.
import type { Json, JsonObject } from '../../core/call/json';
import type { Path } from '../../core/call/path';
import { counted, formatNumber } from '../../core/call/wording';
import { ensure } from '../../core/policy/once';
import { spellJson, spellName, spellPath } from '../warnings/spell-path';
import type { OperationEvidence } from './work';
import { argumentsWith, type Limit, limitsOf } from './limits';
import { commas, comment, type Paragraph, statement, type Test, textList } from './lines';
import { type OriginRules, originRules } from './origin-rules';
import type { Lookup } from './recent-runs';

/** A lookup is required if it came before this share of a write's calls, and this many calls in all. */
const USUAL = 0.9;
const FEWEST_FOLLOWING = 5;

type Required = Lookup & { own: string; calls: number };

const namesOf = (operations: OperationEvidence[]) => commas(operations.map(({ name }) => spellName(name)));
const callsOf = (operations: OperationEvidence[]) => operations.reduce((sum, { calls }) => sum + calls, 0);

export function readRules(reads: OperationEvidence[]): Paragraph {
  const plain = reads.filter(({ hosts }) => !hosts);
  if (reads.length === 0) return { lines: [], tests: [] };
  const fetching = reads.flatMap(({ name, hosts }) => [
    ...(hosts?.size ? statement('allow', spellName(name), 'when host(url) in', textList([...hosts].sort())) : []),
    ...(hosts ? [`ask ${spellName(name)}`] : []),
  ]);
  return {
    lines: [
      ...comment(`Reads, going by their names: ${counted(callsOf(reads), 'call')}. Check that each only reads.`),
      ...(plain.length > 0 ? statement('allow', namesOf(plain)) : []),
      ...fetching,
    ],
    tests: plain.slice(0, 1).map(({ name }) => ({ effect: 'allow', operation: name, rest: [] })),
  };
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

function lookupLines(group: Map<OperationEvidence, Required>): string[] {
  const [lookup] = group.values();
  if (!lookup) return [];
  const [their, own] = [spellPath([lookup.argument]), spellPath([lookup.own])];
  const shares = Array.from(group, ([{ name, calls }, { calls: following }], at) => {
    return `${spellName(name)}: ${formatNumber(following)} of ${formatNumber(calls)}${at === 0 ? ' followed a lookup' : ''}`;
  });
  return [
    ...comment(`${shares.join('; ')}.`),
    ...statement(
      'block',
      namesOf([...group.keys()]),
      `when count(${spellName(lookup.operation)} with ${their === own ? `same ${own}` : `their ${their} = ${own}`}`,
      'where it.outcome = "ok" in this run) = 0',
      `because ${spellJson(`Call ${lookup.operation} for this ${lookup.own} first.`)}`,
    ),
  ];
}

function limitLines({ name, calls }: OperationEvidence, limits: Limit[]): string[] {
  if (limits.length === 0) return [];
  const evidence = `Seen in ${counted(calls, 'call')}: ${limits.map(({ seen }) => seen).join(', ')}.`;
  const tests = limits.map(({ test }, at) => `${at === 0 ? 'when' : 'or'} ${test}`);
  return [...comment(evidence), ...statement('block', spellName(name), tests)];
}

/** A call that is asked about, and the same without its lookup or past a limit. No value is from a recorded id or text. */
function testsOf({ name }: OperationEvidence, limits: Limit[], origins: OriginRules, lookup?: Required): Test[] {
  const id: [Path, Json][] = lookup ? [[[lookup.own], 'x-1']] : [];
  const within = limits.map(({ path, within: value }): [Path, Json] => [path, value]);
  const given = (args: JsonObject) => (Object.keys(args).length > 0 ? [`with ${spellJson(args)}`] : []);
  const after = lookup ? [`after ${spellName(lookup.operation)} with ${spellJson({ [lookup.argument]: 'x-1' })}`] : [];
  const request = lookup && origins.arguments.includes(lookup.own) ? ['after request "It is x-1."'] : [];
  const usual = [...given(argumentsWith([...id, ...within])), ...request];
  const tests: Test[] = [{ effect: 'ask', operation: name, rest: [...usual, ...after] }];
  const number = limits.find(({ past }) => past !== undefined);
  if (number) {
    const past = argumentsWith([...id, [number.path, number.past ?? 0], ...within]);
    tests.push({ effect: 'block', operation: name, rest: [...given(past), ...request, ...after] });
  } else if (lookup) tests.push({ effect: 'block', operation: name, rest: usual });
  if (request.length > 0) tests.push({ effect: 'block', operation: name, rest: [...usual.slice(0, -1), ...after] });
  return tests;
}

export function writeRules(writes: OperationEvidence[], isMasked: (argument: string) => boolean): Paragraph[] {
  if (writes.length === 0) return [];
  const groups = byLookup(writes);
  const origins = originRules(writes, isMasked);
  const guarded = writes.map((write) => ({
    write,
    limits: limitsOf(write),
    lookup: groups.find((group) => group.has(write))?.get(write),
  }));
  // The simplest of each kind is tested.
  const simplestFirst = guarded.toSorted((a, b) => a.limits.length - b.limits.length);
  const tested = new Set([
    simplestFirst.find(({ lookup }) => lookup) ?? simplestFirst[0],
    simplestFirst.find(({ limits }) => limits.some(({ past }) => past !== undefined)),
  ]);
  const asking = comment(
    `All else that was seen may write: ${counted(callsOf(writes), 'call')}. Allow each once you trust it.`,
  );
  return [
    origins.blocks,
    { lines: groups.flatMap(lookupLines), tests: [] },
    { lines: guarded.flatMap(({ write, limits }) => limitLines(write, limits)), tests: [] },
    origins.asks,
    {
      lines: [...asking, ...statement('ask', namesOf(writes))],
      tests: [...tested].flatMap((each) => (each ? testsOf(each.write, each.limits, origins, each.lookup) : [])),
    },
  ];
}
