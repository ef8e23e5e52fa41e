import type { Tree } from '@lezer/common';
import type { Span, Statement, Written } from '../policy/policy';
import { refuse, Unreadable } from './diagnostic';
import { parser } from './policy.grammar';

const strictParser = parser.configure({ strict: true });

/** The grammar's levels, about three to a bracket. Everything that walks a condition may then recurse. */
const DEEPEST = 220;

/** A node of the grammar. Punctuation, keywords and comments are not among its parts. */
export interface Node extends Written {
  name: string;
  parts: Node[];
}

export interface Source extends Span {
  line: number;
}

export type StatementNode = Node & Source;

/** Splits as the grammar's `end` token does, so that each statement is parsed alone and an error spoils no other. */
export function statementsOf(text: string): Source[] {
  const statements: Source[] = [];
  let line = 0;
  let margin = Infinity;
  for (const { 0: whole, 1: space = '', 2: rest = '', index } of text.matchAll(
    /([ \t\u00a0\ufeff]*)([^\n\r]*)(?:\r\n?|\n|$)/g,
  )) {
    line++;
    if (whole === '' || rest === '' || rest.startsWith('#')) continue;
    const indent = space.replaceAll('\ufeff', '').length;
    const to = index + space.length + rest.length;
    const open = statements.at(-1);
    if (open && indent > margin) open.to = to;
    else {
      statements.push({ from: index, to, line });
      margin = indent;
    }
  }
  return statements;
}

/** The tree, or the offset of the first token that cannot stand where it is. */
export function attempt(statement: string): Tree | number {
  const parse = strictParser.startParse(statement);
  try {
    for (;;) {
      const tree = parse.advance();
      if (tree) return tree;
    }
  } catch {
    return parse.parsedPos;
  }
}

function oneLine(text: string): string {
  if (!/[\n\r]/.test(text)) return text;
  const lines = text.replace(/"(?:[^"\\]|\\.)*"|#[^\n\r]*/gs, (found) => (found.startsWith('#') ? '' : found));
  return lines
    .split(/[\n\r]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}

const UNSPOKEN = new Set(['Keyword', 'Comment', '(', ')', '[', ']', '{', '}']);

/** The statement that stands at `source`. */
export function statementAt(text: string, source: Source): StatementNode {
  const tree = attempt(text.slice(source.from, source.to));
  if (typeof tree === 'number') {
    const at = source.from + tree;
    throw new Unreadable({
      from: at,
      to: at,
      message: 'This statement cannot be read from here on.',
      stoppedIn: source,
    });
  }
  const cursor = tree.cursor();
  const read = (depth: number): Node => {
    // Lezer gives up on a very deep stack by adding an error node.
    if (depth > DEEPEST || cursor.type.isError) {
      refuse(source, 'This statement is nested too deeply.', 'Split it, or use fewer brackets.');
    }
    const [name, from, to] = [cursor.name, source.from + cursor.from, source.from + cursor.to];
    const parts: Node[] = [];
    if (cursor.firstChild()) {
      do if (!UNSPOKEN.has(cursor.name)) parts.push(read(depth + 1));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, from, to, text: depth === 0 ? '' : oneLine(text.slice(from, to)), parts };
  };
  return { ...partAt(read(0), 0), line: source.line };
}

/** A part that the grammar guarantees. */
export function partAt(node: Node, index: number): Node {
  return node.parts.at(index) ?? refuse(node, 'This statement is not complete.');
}

export function partNamed(node: Node, name: string): Node | undefined {
  return node.parts.find((part) => part.name === name);
}

/** The part of this name, of which there may be only one. `twice` is what to say of a second. */
export function singlePart(node: Node, name: string, twice = `This rule has "${name.toLowerCase()}" twice.`) {
  const [part, again] = node.parts.filter((each) => each.name === name);
  return again ? refuse(again, twice, 'Remove one.', '') : part;
}

export const written = ({ from, to, text }: Written): Written => ({ from, to, text });

export const stated = (node: StatementNode): Statement => ({ ...written(node), line: node.line });
