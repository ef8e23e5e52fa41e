const WIDTH = 100;

/** The pieces in lines of at most `WIDTH`, if they fit. A piece is never split. */
function wrapped(pieces: string[], first: string, later: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + piece.length <= WIDTH) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push((last === undefined ? first : later) + piece);
  }
  return lines;
}

export const statement = (...pieces: (string | string[])[]) => wrapped(pieces.flat(), '', '  ');

export const comment = (text: string) => wrapped(text.split(/\s+/), '# ', '# ');

/** The items with commas between them, as pieces of a statement. */
export const commas = (items: string[]) => items.map((item, at) => (at < items.length - 1 ? `${item},` : item));

/** A list of texts, as pieces of a statement. */
export const textList = (texts: string[]) =>
  commas(texts.map((text, at) => `${at === 0 ? '[' : ''}${JSON.stringify(text)}${at === texts.length - 1 ? ']' : ''}`));

/** Some statements under their comments, and the tests of them without `expect` and `by`. */
export interface Paragraph {
  lines: string[];
  tests: Test[];
}

export interface Test {
  effect: 'allow' | 'ask' | 'block';
  operation: string;
  /** The rest of the statement, in pieces. */
  rest: string[];
}
