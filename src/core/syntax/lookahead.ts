// Where a word could be a name as well as a keyword, the text after it tells them apart.
// Each test here holds only for text that would be an error if the word were a name.

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const WINDOW = String.raw`\s*\d|\s+this\s+run\b`;
/** The words that can follow a value. */
const FOLLOWERS = String.raw`in|is|contains|matches|starts|ends|inside|like|and|or|within|notify|because|comes\s+from`;

const begins = (source: string) => {
  const pattern = new RegExp(`^(?:${source})`, 'iu');
  return (rest: string) => pattern.test(rest);
};

/** The text in the brackets that `rest` begins with, less what is quoted or in inner brackets. */
function outermost(rest: string): string {
  let [depth, kept] = [0, ''];
  for (const [token] of rest.matchAll(/"(?:[^"\\\n\r]|\\.)*"|[^"()[\]{}]+|./gs)) {
    if (')]}'.includes(token) && --depth === 0) break;
    if (depth === 1) kept += token.startsWith('"') ? '""' : token;
    if ('([{'.includes(token)) depth++;
  }
  return kept;
}

export const isBracket = begins(String.raw`\s*\(`);
export const isQuoted = begins(String.raw`\s*"`);
export const isWindow = begins(WINDOW);
export const isValue = begins(String.raw`\s*"|\s+(?!(?:${FOLLOWERS})(?![\p{L}\p{N}_$]))${NAME}`);
export const isActVerb = begins(String.raw`\s+(?:surely\s+)?(?:does|runs|touches|writes)\b`);
export const isList = begins(String.raw`\s*\[`);

/** `runs ["a"]` is also a path, so the reader tells that one apart by where it stands. */
export const isLongList = begins(String.raw`\s*\[\s*"(?:[^"\\]|\\.)*"\s*,`);

const namesElement = begins(String.raw`\s*\(\s*${NAME}\s+in\b`);
const HAS_WINDOW = new RegExp(String.raw`\S\s+in(?:${WINDOW})`, 'i');

/** `(x in LIST: …)` */
export const isOverList = (rest: string) => namesElement(rest) && outermost(rest).includes(':');

/** `(OPERATIONS … in WINDOW)` */
export const isOverCalls = (rest: string) => isBracket(rest) && HAS_WINDOW.test(outermost(rest));
