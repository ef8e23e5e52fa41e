import { messageOf } from '../call/wording';
import { writtenOut } from '../policy/evaluate/compare';
import { type Act, ACT_VERBS } from '../policy/policy';
import { listed, refuse, shown } from './diagnostic';
import { readJson } from './read-literal';
import { refuseInWhere } from './read-path';
import { readTerm } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, written } from './statements';

/** The grammar takes `runs ["a"]` for a path, which it is wherever a value can stand. */
export function isActOnOne({ name, parts, text }: Node): boolean {
  return name === 'Path' && parts.length === 2 && /^(?:does|runs|touches|writes)\s*\[\s*"/i.test(text);
}

function readPatterns(node: Node, setting: Setting): string[] {
  const term = node.name === 'Path' ? writtenOut(readTerm(node, { ...setting, inWhere: false })) : undefined;
  const patterns = [term ? term.kind === 'literal' && term.value : readJson(node)].flat();
  if (patterns.length === 0 || !patterns.every((pattern) => typeof pattern === 'string'))
    refuse(node, 'This test needs text in double quotes, a list of such texts, or a "let" that names one.');
  return patterns;
}

export function readAct(node: Node, setting: Setting): Act {
  const [, it, surely, first = '', second] =
    /^(it\s+)?(surely\s+)?([a-z]+)(?:\s+(only|outside)\b(?=.))?/i.exec(node.text) ?? [];
  const spelt = (second ? `${first} ${second}` : first).toLowerCase();
  const verb = ACT_VERBS.find((each) => each === spelt);
  if (!verb) refuse(node, `There is no ${shown(spelt)}.`, `Write ${listed([...ACT_VERBS])}.`);
  const earlier = it !== undefined;
  if (earlier && !setting.inWhere)
    refuse(node, '"it" is an earlier call, and stands only in a "where".', 'Remove it.', node.text.slice(it.length));
  if (!earlier && setting.inWhere) refuseInWhere(node, `Write ${shown(`it ${node.text}`)}.`);
  const patterns = readPatterns(partAt(node, -1), setting);
  try {
    return {
      kind: 'act',
      ...written(node),
      verb,
      earlier,
      surely: surely !== undefined,
      patterns,
      ...setting.compilers.compileAct(verb, patterns, surely !== undefined),
    };
  } catch (error) {
    return refuse(partAt(node, -1), messageOf(error));
  }
}
