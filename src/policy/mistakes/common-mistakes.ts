import { INVISIBLE } from '../../core/call/visible';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { DURATION_HELP, respellDuration } from '../../core/syntax/read-literal';

interface CommonMistake {
  pattern: RegExp;
  /** What is wrong with the text that the pattern found, the help, and the text to put in its place. */
  tell: (found: string, ...groups: string[]) => [message: string, help: string, insert?: string];
}

const NO_SUBJECT = 'Each comparison names what it compares.';

const OPERATORS = new Map(
  Object.entries({
    '=>': '>=',
    '=<': '<=',
    '≥': '>=',
    '≤': '<=',
    '> =': '>=',
    '< =': '<=',
    '<>': '!=',
    '≠': '!=',
    '=!': '!=',
    '!==': '!=',
    '===': '=',
    '&&': 'and',
    '&': 'and',
    '||': 'or',
    '|': 'or',
    '!': 'not',
    '=~': 'matches',
    ':-': 'if',
    '×': '*',
    '−': '-',
  }),
);

const MISTAKES: CommonMistake[] = [
  {
    pattern: /=>|=<|[<>] =|<>|=!|[!=]==|=~|:-|&&?|\|\|?|!(?!=)|[≥≤≠×−]/g,
    tell: (found) => [
      `${shown(found)} is not an operator.`,
      `Write "${OPERATORS.get(found) ?? ''}".`,
      OPERATORS.get(found),
    ],
  },
  {
    pattern: /['`“”„‘’«]([^'`"“”‘’»\n\r]*)['`"“”‘’»]|"([^"“”\n\r]*)[“”]/g,
    tell: (_, text = '', other = '') => [
      'Text goes in straight double quotes.',
      `Write ${shown(text + other)}.`,
      `"${text}${other}"`,
    ],
  },
  {
    pattern: /(?<![\w.])\d{1,3}(?:[,_ '\u202f]\d{3})+(?!\d)/g,
    tell: (found) => [
      'A number has no thousands separators.',
      `Write ${found.replace(/\D/g, '')}.`,
      found.replace(/\D/g, ''),
    ],
  },
  {
    pattern: /(?<=\b(?:within|in) +)(?:(?:the )?(?:last|past) )?(\d+) *([a-z]+)/gi,
    tell: (found, amount = '', unit = '') => [
      `${shown(found)} is not a duration.`,
      DURATION_HELP,
      respellDuration(amount, unit),
    ],
  },
  {
    pattern: /(?<![\w\]])\.\d+/g,
    tell: (found) => ['A number starts with a digit.', `Write 0${found}.`, `0${found}`],
  },
  {
    pattern: /(?<=[a-z_\]])\.(\d+)\b/gi,
    tell: (_, index = '') => ['An index goes in square brackets.', `Write [${index}].`, `[${index}]`],
  },
  {
    pattern: /\bis +not +(missing|present|null)\b|\bis +null\b|\bexists\b/gi,
    tell: (found) => {
      const meant = /not +present|is +null/i.test(found) ? 'is missing' : 'is present';
      return [`${shown(found)} is not a test.`, `Write "${meant}".`, meant];
    },
  },
  {
    pattern: /\bis\b(?! +(?:[mp][a-z]{4,7}|in)\b)( +not\b)?/gi,
    tell: (found, not) => [
      `${shown(found)} goes only before "missing" or "present".`,
      `Compare with "${not ? '!=' : '='}".`,
      not ? '!=' : '=',
    ],
  },
  {
    pattern: /(?<![\w.[\]*])([\w.[\]*]+) +not +(in|contains|starts|ends|matches)\b/gi,
    tell: (_, path = '', verb = '') => [
      '"not" goes before the whole test.',
      `Write ${shown(`not ${path} ${verb} …`)}.`,
      `not ${path} ${verb}`,
    ],
  },
  {
    pattern: /\b(starts|ends)[_-]?with\b|\b(timed)[_-]out\b/gi,
    tell: (found, edge) => {
      const meant = edge ? `${edge} with` : 'timed out';
      return [`${shown(found)} is two words.`, `Write "${meant}".`, meant];
    },
  },
  {
    pattern: /(?<![\w.[\]*-])(-?[\d.]+) *(<=?) *([a-z_][\w.]*) *(<=?)/gi,
    tell: (found, low = '', sign = '') => {
      const name = /[a-z_][\w.]*/i.exec(found)?.[0] ?? '';
      const meant = `${low} ${sign} ${name} and ${name} ${found.endsWith('=') ? '<=' : '<'}`;
      return ['Comparisons cannot be chained.', `Write ${shown(`${meant} …`)}.`, meant];
    },
  },
  {
    pattern: /(?<![\w.[\]*])([\w.]+) +between +(-?[\d.]+) +and\b/gi,
    tell: (_, path = '', low = '') => {
      const meant = `${path} >= ${low} and ${path} <=`;
      return ['There is no "between".', `Write ${shown(`${meant} …`)}.`, meant];
    },
  },
  {
    pattern:
      /(?<=(?:\b(?:when|where|and|or)\s|[(:])\s*([\w.[\]*]+(?:\([^()]*\))?)\s*(?:[<>]=?|[!=]?=)\s*(?:-?[\w.]+|"[^"]*")\s+(?:and|or)\s+)(?:[<>]=?|[!=]?=)/gi,
    tell: (found, subject = '') => [NO_SUBJECT, `Write ${shown(`${subject} ${found} …`)}.`, `${subject} ${found}`],
  },
  { pattern: /(?<=\s(?:and|or)\s+)(?:[<>]=?|[!=]?=)/gi, tell: () => [NO_SUBJECT, 'Write it again before the sign.'] },
  { pattern: /(?<=[\w)] )[/%](?= \w)/g, tell: () => ['There is no division.', 'Multiply the other side instead.'] },
  { pattern: /\/\//g, tell: () => ['A comment starts with #.', 'Write # in place of //.', '#'] },
  { pattern: /[;.](?=\s*$)/g, tell: (found) => [`A statement does not end with ${shown(found)}.`, 'Remove it.', ''] },
  { pattern: INVISIBLE, tell: (found) => [`${shown(found)} is an invisible character.`, 'Remove it.', ''] },
];

/** A common mistake that touches the offset where the statement stopped making sense. */
export function slipAt(statement: string, at: number): Problem | undefined {
  const start = Math.max(0, at - 200);
  const around = statement.slice(start, at + 200);
  for (const { pattern, tell } of MISTAKES) {
    for (const { 0: found, index, ...rest } of around.matchAll(pattern)) {
      const [from, to] = [start + index, start + index + found.length];
      const before = statement.slice(to, at);
      if (from > at || (to <= at && (before.trim() !== '' || !/^is\b/i.test(found)))) continue;
      const [message, help, insert] = tell(found, rest[1] ?? '', rest[2] ?? '');
      const apart = (offset: number) =>
        /^[a-z]+$/.test(insert ?? '') && /\S/.test(statement.charAt(offset)) ? ' ' : '';
      return problemAt(
        { from, to },
        message,
        help,
        insert === undefined ? undefined : apart(from - 1) + insert + apart(to),
      );
    }
  }
  return undefined;
}
