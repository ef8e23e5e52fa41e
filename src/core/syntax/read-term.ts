import { ANY_INDEX } from '../call/path';
import type { OverList, Sign, Term } from '../policy/policy';
import { nodesOf } from '../policy/walk';
import { refuse, shown } from './diagnostic';
import { DURATION, fixedType, isTemporal, requireType } from './fixed-types';
import { readCondition } from './read-condition';
import { readFunction } from './read-function';
import { readHistory } from './read-history';
import { isNegativeNumber, readDuration, readJson, readName } from './read-literal';
import { OWN_NAMES, readPath } from './read-path';
import type { Setting } from './setting';
import { type Node, partAt, written } from './statements';

export const VARIABLE = /^(?:\p{Lu}|_$)/u;

function readVariable(node: Node): Term {
  if (node.parts.length > 1 || !VARIABLE.test(node.text)) {
    refuse(
      node,
      `${shown(node.text)} is neither a variable nor a value.`,
      'A variable begins with a capital, and text goes in double quotes.',
      JSON.stringify(node.text),
    );
  }
  return { kind: 'variable', ...written(node), name: node.text };
}

function readArithmetic(node: Node, setting: Setting): Term {
  if (/^\d{4}-(?:0\d-\d\d|\d\d-0\d)$/.test(node.text))
    refuse(node, 'Without quotes, a date is a subtraction.', `Write "${node.text}".`, `"${node.text}"`);
  const operand = (index: number, sign: string) => {
    const term = readTerm(partAt(node, index), setting);
    return isTemporal(fixedType(term)) ? term : requireType(term, ['a number'], sign);
  };
  const negative = node.name === 'Negative';
  let first: Term = negative ? { kind: 'literal', ...written(node), value: 0 } : operand(0, partAt(node, 1).text);
  const rest: { sign: Sign; term: Term }[] = [];
  for (let index = negative ? 0 : 1; index < node.parts.length; index += 2) {
    const sign = partAt(node, index).text as Sign;
    rest.push({ sign, term: operand(index + 1, sign) });
  }
  if (negative && rest.some(({ term }) => fixedType(term) === DURATION))
    first = { kind: 'duration', ...written(node), ms: 0 };
  const term: Term = { kind: 'arithmetic', ...written(node), first, rest };
  // It refuses such things as the sum of two times.
  fixedType(term);
  return term;
}

/** A name for a `let` or an element. */
export function readNewName(node: Node): string {
  const name = readName(node);
  if ([...OWN_NAMES, 'args', 'it'].includes(name) || /^(true|false|null|not)$/i.test(name))
    refuse(node, `${shown(name)} is a word of the language.`, 'Choose another name.');
  return name;
}

/** `[*]` stands for one element throughout a test, which has no meaning in a part that is read apart from the test. */
export function withoutWildcard(term: Term): Term {
  const wild = nodesOf(term, 'reference').find(({ path }) => path.includes(ANY_INDEX));
  return wild ? refuse(wild, '[*] cannot stand here.', 'Name the whole list, and write any(x in LIST: TEST).') : term;
}

/** The `x in LIST` of a node, and the setting for what follows its colon. */
export function readOverList(node: Node, setting: Setting): [OverList, Setting] {
  if (!setting.terms) refuse(node, 'A clause cannot go through a list.', 'Write argument("items[*]", X).');
  const name = readNewName(partAt(node, 0));
  const list = withoutWildcard(requireType(readTerm(partAt(node, 1), setting), ['a list'], 'in'));
  const over = { ...written(node), name, list };
  return [over, { ...setting, loops: [...(setting.loops ?? []), over] }];
}

function readTotal(node: Node, setting: Setting): Term {
  const [over, inner] = readOverList(node, setting);
  const body = partAt(node, 2);
  return withoutWildcard(
    /^count/i.test(node.text)
      ? { kind: 'list-count', ...over, condition: readCondition(body, inner) }
      : { kind: 'list-sum', ...over, of: requireType(readTerm(body, inner), ['a number'], 'sum') },
  );
}

export function readTerm(node: Node, setting: Setting): Term {
  if (['Number', 'String', 'Constant', 'List', 'Object'].includes(node.name) || isNegativeNumber(node)) {
    return { kind: 'literal', ...written(node), value: readJson(node) };
  }
  switch (node.name) {
    case 'Path':
      return setting.terms ? readPath(node, setting) : readVariable(node);
    case 'Brackets':
      return readTerm(partAt(node, 0), setting);
    case 'Length':
      return {
        kind: 'length',
        ...written(node),
        of: requireType(readTerm(partAt(node, 0), setting), ['text', 'a list'], 'length'),
      };
    case 'Addition':
    case 'Product':
    case 'Negative':
      return readArithmetic(node, setting);
    case 'Period':
      return { kind: 'duration', ...written(node), ms: readDuration(node) };
    case 'Count':
    case 'Sum':
    case 'Answer':
      return readHistory(node, setting);
    case 'Total':
      return readTotal(node, setting);
    case 'Goal':
      return readFunction(node, setting);
    default:
      return refuse(
        node,
        `${shown(node.text)} is a test, and a value is needed here.`,
        'Join tests with "and" or "or".',
      );
  }
}
