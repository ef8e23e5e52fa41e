// What a name means: an element of a list, a `let`, the earlier call, or a part of this call.
import { ANY_INDEX, type Path } from '../call/path';
import type { Reference, Term } from '../policy/policy';
import { extentOf, nodesOf } from '../policy/walk';
import { refuse, shown } from './diagnostic';
import { fixedType, requireType } from './fixed-types';
import { isPlainStep, readName, readStep, readSteps } from './read-literal';
import { readTerm } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, written } from './statements';

export const OWN_NAMES = ['agent', 'service', 'operation', 'run'];

const LARGEST_LET = 2000;
const DEEPEST_LET = 100;

export function refuseInWhere(node: Node, help = 'Compare the two calls with "with same" or "with their".'): never {
  return refuse(node, `"where" reads only the earlier call, and ${shown(node.text)} is about this one.`, help);
}

export function readReference(node: Node): Reference {
  const name = partAt(node, 0).text;
  if (/^\$\d+$/.test(node.text))
    refuse(node, 'A number has no currency sign.', 'Write it in the unit that calls use.', name.slice(1));
  if (OWN_NAMES.includes(name) && node.parts.length > 1) {
    refuse(
      node,
      `${shown(name)} is the call's own, and is text.`,
      `For the argument, write args.${name}.`,
      `args.${node.text}`,
    );
  }
  const path = OWN_NAMES.includes(name) ? [name] : ['arguments', ...readSteps(node)];
  return { kind: 'reference', ...written(node), path };
}

/** The node as far as its `count`th part. */
function upTo(node: Node, count: number): Node {
  const parts = node.parts.slice(0, count);
  if (parts.length === node.parts.length) return node;
  const { to } = partAt(node, count - 1);
  const text = parts.map((part, at) =>
    at === 0 ? part.text : part.name === 'Name' ? `.${part.text}` : `[${part.text}]`,
  );
  return { ...node, parts, to: to + (parts.at(-1)?.name === 'Name' || count === 1 ? 0 : 1), text: text.join('') };
}

/** Goes on from `base`, which is the node's parts before `start`, through the rest of them. */
export function readMembers(base: Term, node: Node, start: number, setting: Setting): Term {
  let of = base;
  for (const [offset, step] of node.parts.slice(start).entries()) {
    if (step.name === 'Times' || (of.kind === 'reference' && of.path.includes(ANY_INDEX)))
      refuse(step, '[*] goes only in a plain path into the arguments.', 'Write any(x in LIST: TEST).');
    if (offset === DEEPEST_LET) refuse(step, 'This path is too long.');
    requireType(of, ['an object', 'a list'], step.text);
    const key: Term = isPlainStep(step)
      ? { kind: 'literal', ...written(step), value: readStep(step) }
      : requireType(readTerm(step, setting), ['text', 'a number'], '[…]');
    of = { kind: 'member', ...written(upTo(node, start + offset + 1)), of, key };
  }
  return of;
}

function readEarlier(node: Node): Term {
  const [first, ...rest] = node.parts.slice(1).map(readStep);
  if (first === undefined)
    refuse(node, '"it" is the whole earlier call.', 'Name a part, such as it.amount or it.answer.');
  const isOwn = [...OWN_NAMES, 'outcome', 'answer'].includes(String(first));
  const path: Path = isOwn ? [first, ...rest] : ['arguments', ...(first === 'args' ? [] : [first]), ...rest];
  if (path.includes(ANY_INDEX)) refuse(node, '[*] cannot stand in a "where".', 'Write any(x in it.LIST: TEST).');
  const term: Term = { kind: 'earlier', ...written(node), path };
  if (rest.length > 0 && fixedType(term) !== undefined)
    refuse(node, `${shown(`it.${first}`)} is text.`, `For the argument, write it.args.${first}.`);
  return term;
}

function readLetUse(node: Node, { lets, inWhere }: Setting): Term {
  const { text: name } = node;
  const of = lets?.get(name);
  if (!of) {
    refuse(
      node,
      `The "let" for ${shown(name)} cannot be used here.`,
      `A "let" must be right, and can use only those above it. For the argument, write args.${name}.`,
    );
  }
  const { size, depth } = extentOf(of);
  if (size > LARGEST_LET || depth > DEEPEST_LET)
    refuse(node, `${shown(name)} is too large once each "let" in it is written out.`, 'Simplify it.');
  const readsCall = () =>
    nodesOf(of, 'reference', 'history', 'act').length > 0 ||
    nodesOf(of, 'function').some((call) => call.name === 'now') ||
    nodesOf(of, 'comparison').some(({ operator }) => operator === 'inside' || operator === 'like');
  if (inWhere && readsCall()) refuseInWhere(node);
  return { kind: 'let', ...written(node), name, of };
}

export function readPath(node: Node, setting: Setting): Term {
  const head = upTo(node, 1);
  const name = readName(head);
  if (setting.loops?.some((over) => over.name === name))
    return readMembers({ kind: 'element', ...written(head), name }, node, 1, setting);
  const computed = node.parts.findIndex((part) => !isPlainStep(part));
  const plain = computed < 0 ? node : upTo(node, computed);
  if (setting.inWhere && name.toLowerCase() === 'it')
    return readMembers(readEarlier(plain), node, plain.parts.length, setting);
  if (setting.lets?.has(name)) return readMembers(readLetUse(head, setting), node, 1, setting);
  if (setting.inWhere) refuseInWhere(node, `Write it.${node.text}, or compare the two calls with "with same".`);
  return readMembers(readReference(plain), node, plain.parts.length, setting);
}
