// Secrets that are named on another line than their own: YAML's blocks, Kubernetes' secrets, and columns of tables.
import { holdsSecret, secrecyOf } from './names';
import { matchAt } from './reach';
import type { SiftedText } from './sieve';
import { eachMatch, type SecretRange } from './spans';
import { isStandIn, looksLikePassword } from './values';

/** The indentation of a line, with the number or diff mark that a tool put before it. */
const MARGIN = /(?: {0,8}\d{1,6}[→\t]|[+-](?= {2}))?[ \t]{0,200}/y;
const REST = /[^\r\n]*/y;

interface Line {
  depth: number;
  from: number;
  content: string;
}

function lineAt(text: string, start: number): Line {
  const margin = matchAt(MARGIN, text, start);
  const from = start + margin.length;
  return { depth: margin.replace(/^ *\d+[→\t]/, '').length, from, content: matchAt(REST, text, from) };
}

function* linesAfter(text: string, at: number): Generator<Line> {
  for (let end = text.indexOf('\n', at); end >= 0; end = text.indexOf('\n', end + 1)) yield lineAt(text, end + 1);
}

/** Whether a line could be a command, which no mask may hide. Words alone, as in a passphrase, are let pass. */
const hasSyntax = (line: string) => /[;&|] |&&|\$\(|`| -\w| [<>]/.test(line);

/** A key with nothing after it on its line, or only the sign of a block of text. */
const OPENING = /:(?: ([|>])[+-]?)?[ \t]{0,9}(?=\r?\n)/g;

export function findYamlBlocks(text: string, spans: SecretRange[]): void {
  // Finding a document's kind reads far, so it is done only so often. After that, all data counts as a secret's.
  let lookUps = 200;
  let hasSecretObject: boolean | undefined;
  eachMatch(OPENING, text, ({ index, 1: isText }) => {
    const before = text.slice(Math.max(0, index - 120), index);
    const opening = lineAt(text, index - before.length + before.lastIndexOf('\n') + 1);
    const name = /^(?:- )?([\w.-]+):/.exec(opening.content.slice(0, 120))?.[1] ?? '';
    const isData =
      /^(?:data|stringData)$/.test(name) &&
      (hasSecretObject ??= /\bkind: ["']?Secret\b/.test(text)) &&
      (lookUps-- <= 0 || kindAt(text, index) === 'Secret');
    if (!isData && !secrecyOf(name)) return;
    for (const { depth, from, content } of linesAfter(text, index)) {
      if (depth <= opening.depth || hasSyntax(content)) break;
      const lead = (isData ? /^[\w.-]+: +["']?/ : isText ? /^/ : /^(?:- )?["']?(?=[^\s:]+$)/).exec(content)?.[0];
      if (lead === undefined && !isData) break;
      const value = content.slice(lead?.length).trimEnd().replace(/["']$/, '');
      const isSecret = isData
        ? lead !== undefined && value.length > 2 && !isStandIn(value)
        : holdsSecret(name, value) && (isText !== undefined || looksLikePassword(value));
      if (isSecret) spans.push([from + (lead?.length ?? 0), from + (lead?.length ?? 0) + value.length]);
      if (isSecret || isData) OPENING.lastIndex = from;
    }
  });
}

/** The kind of the YAML document that a place is in. `kubectl` prints it after the data. */
function kindAt(text: string, at: number): string | undefined {
  const before =
    text
      .slice(Math.max(0, at - 2_000), at)
      .split('\n---')
      .at(-1) ?? '';
  const after = text
    .slice(at, at + 20_000)
    .split('\n---', 1)
    .join('');
  return /\bkind: ["']?(\w+)/.exec(before + after)?.[1];
}

export const HEADING = /(?:password|passwd|secret|token|key|pwd|cv[cv])\w{0,12}"? {0,80}(?:[|,\t]|\r?\n)/gi;
const LONGEST_HEADING = 500;

/** CSV, Markdown, and what `psql` and `mysql` print. */
export function findColumns(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  sifted.each(HEADING, ({ index }) => {
    const before = text.slice(Math.max(0, index - LONGEST_HEADING), index);
    const heading = matchAt(/[^\r\n]{0,500}/y, text, index - before.length + before.lastIndexOf('\n') + 1);
    HEADING.lastIndex = index + matchAt(REST, text, index).length;
    const separator = ['|', '\t', ','].find((each) => heading.includes(each));
    if (separator === undefined || !/^[\w |,\t"*-]+$/.test(heading)) return;
    const names = heading.split(separator).map((name) => name.replace(/["*]/g, '').trim());
    if (names.some((name) => name.split(' ').length > 3) || !names.some((name) => secrecyOf(name))) return;
    for (const { from, content } of linesAfter(text, index)) {
      if (/^[\s|+:=-]+$/.test(content)) continue;
      const cells = content.split(separator);
      if (cells.length !== names.length) break;
      let at = from;
      for (const [column, cell] of cells.entries()) {
        const value = cell.trim().replace(/^["`]|["`]$/g, '');
        const name = names[column] ?? '';
        if (holdsSecret(name, value) && (looksLikePassword(value) || (/cv[cv]/i.test(name) && /^\d+$/.test(value)))) {
          spans.push([at + cell.indexOf(value), at + cell.indexOf(value) + value.length]);
        }
        at += cell.length + 1;
      }
      HEADING.lastIndex = from + content.length;
    }
  });
}

export const INSERT = /\binsert into [\w."`]{1,100} ?\(([^()]{1,1000})\)\s{1,20}values\s{0,20}/gi;
const CELL = /[\s(,]{0,40}(?:'(?:[^'\n]|''){0,2000}'|[\w.-]{1,40}(?:\([^()\n]{0,200}\))?)\)?/y;

export function findInserted(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  sifted.each(INSERT, ({ 1: list = '' }) => {
    const names = list.split(',').map((name) => name.trim());
    for (let column = 0; ; column = (column + 1) % names.length) {
      const at = INSERT.lastIndex;
      const cell = matchAt(CELL, text, at);
      if (!/^\s*[(,]/.test(cell)) break;
      const [from, to] = [at + cell.indexOf("'") + 1, at + cell.lastIndexOf("'")];
      if (to > from && holdsSecret(names[column] ?? '', text.slice(from, to))) spans.push([from, to]);
      INSERT.lastIndex += cell.length;
    }
  });
}
