import { fitsDouble, isHuge } from '../call/doubles';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../call/durations';
import type { Json } from '../call/json';
import { ANY_INDEX, type Path } from '../call/path';
import { INVISIBLE } from '../call/visible';
import type { Named } from '../policy/policy';
import { refuse, shown } from './diagnostic';
import { type Node, partAt } from './statements';

export function readString(node: Node): string {
  try {
    return (JSON.parse(node.text) as string).toWellFormed();
  } catch {
    const doubled = node.text.replace(/\\(["\\/nrt]|u[\da-f]{4})?/gi, (found, known?: string) =>
      known !== undefined && !/^[NRTU]/.test(known) ? found : `\\${found}`,
    );
    if (doubled === node.text) refuse(node, 'This text holds a tab or a control character.', 'Write a tab as \\t.');
    return refuse(
      node,
      'This text has a backslash that JSON does not allow.',
      `Write each backslash twice, as in "\\\\d".`,
      doubled,
    );
  }
}

/** A number that a call would carry as text is refused, or with `asCall` becomes that text. */
function readNumber(node: Node, text: string, asCall: boolean): Json {
  if (/^-?0\d/.test(text)) {
    refuse(
      node,
      `${shown(text)} starts with a zero.`,
      'Write a number without separators or leading zeros, as in 5000.',
    );
  }
  if (asCall && !fitsDouble(text)) return text;
  if (!isHuge(Number(text))) return Number(text) + 0;
  return refuse(
    node,
    `${shown(text)} is too large to be exact.`,
    'A call carries such a number as text, so quote it.',
    `"${text}"`,
  );
}

export function readJson(node: Node, asCall = false): Json {
  switch (node.name) {
    case 'String':
      return readString(node);
    case 'Constant':
      return JSON.parse(node.text.toLowerCase()) as Json;
    case 'Number':
      return readNumber(node, node.text, asCall);
    case 'List':
      return node.parts.map((part) => readJson(part, asCall));
    case 'Object':
      return Object.fromEntries(
        node.parts.map((member) => [readString(partAt(member, 0)), readJson(partAt(member, 1), asCall)]),
      );
    default:
      if (isNegativeNumber(node)) return readNumber(node, `-${partAt(node, 1).text}`, asCall);
      return node.name === 'Path'
        ? refuse(node, `${shown(node.text)} is not a value.`, 'Put text in double quotes.', JSON.stringify(node.text))
        : refuse(node, `${shown(node.text)} is not a plain value.`, 'Write a number, a text, true, false or null.');
  }
}

export function isNegativeNumber(node: Node): boolean {
  return node.name === 'Negative' && partAt(node, 1).name === 'Number';
}

/** A name with a character that cannot be seen would match nothing, and its rule would silently never apply. */
export function readName(node: Node): string {
  const seen = node.text.replace(INVISIBLE, '');
  if (seen !== node.text) refuse(node, `${shown(node.text)} holds an invisible character.`, 'Remove it.', seen);
  return node.text;
}

function readLabel(node: Node): Named {
  const name = node.name === 'String' ? readString(node) : readName(node);
  if (name === '') refuse(node, 'A name cannot be empty.');
  return { name, from: node.from, to: node.to };
}

export function readPlainName(node: Node): Named {
  if (node.name === 'Label' && node.text.includes('*'))
    refuse(node, '* is no wildcard here.', 'Write the name in full.');
  return readLabel(node);
}

export function readOperations(node: Node): Named[] {
  for (const part of node.parts.filter(({ name }) => name === 'Label')) {
    if (/^(when|within)$/i.test(part.text)) {
      refuse(part, `An operation is missing before ${shown(part.text)}.`, 'Name one, or write * for all.');
    }
    if (part.text.endsWith('.')) {
      refuse(
        part,
        `${shown(part.text)} ends with a full stop.`,
        'Remove it, or quote the name.',
        part.text.slice(0, -1),
      );
    }
  }
  return node.parts.map(readLabel);
}

/** A step that is not computed. */
export const isPlainStep = (node: Node) =>
  ['Name', 'String', 'Times', 'Number'].includes(node.name) || isNegativeNumber(node);

export function readStep(node: Node): string | number {
  if (node.name === 'Name') return readName(node);
  if (node.name === 'String') return readString(node);
  if (node.name === 'Times') return ANY_INDEX;
  return /^\d{1,9}$/.test(node.text)
    ? Number(node.text)
    : refuse(node, `${shown(node.text)} is not an index.`, 'Write a whole number, or *.');
}

/** The steps of a path, from the root of the arguments. `args` names that root. */
export function readSteps(node: Node): Path {
  const steps = node.parts.map(readStep);
  return steps[0] === 'args' ? steps.slice(1) : steps;
}

export const DURATION_UNITS = new Map(Object.entries({ s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS }));

/** What someone who wrote `5 minutes` or `2w` meant, if that is clear. */
export function respellDuration(amount: string, unit: string): string | undefined {
  if (/^w(ks?|eeks?)?$/i.test(unit)) return `${Number(amount) * 7}d`;
  return /^(s(ec(ond)?s?)?|m(in(ute)?s?)?|h((ou)?rs?)?|d(ays?)?)$/i.test(unit)
    ? amount + unit.charAt(0).toLowerCase()
    : undefined;
}

export const DURATION_HELP = 'A duration is a number and s, m, h or d, as in 30s, 5m, 2h or 7d.';

export function readDuration(node: Node): number {
  const [, amount = '', unit = ''] = /^([\d.]+)(.*)$/.exec(node.text) ?? [];
  const size = DURATION_UNITS.get(unit.toLowerCase());
  if (size === undefined)
    refuse(node, `${shown(node.text)} is not a duration.`, DURATION_HELP, respellDuration(amount, unit));
  const ms = Math.round(Number(amount) * size);
  if (ms < 1 || !Number.isSafeInteger(ms))
    refuse(node, `${shown(node.text)} is too ${ms < 1 ? 'short' : 'long'}.`, DURATION_HELP);
  return ms;
}
