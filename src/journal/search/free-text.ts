import type { JournalRecord } from '../../core/journal/record';
import { foldCase } from './letter-case';
import { unescaped } from './terms';

/** The format's own member names, which a search does not find. Inside users' data, a name is text like any other. */
const MEMBERS = new Set(
  `action agent answer approval approvals arguments because by bytes certificate concerns covers cut cwd decision effect error evaluator facts file for format from hash holds home id
  imported labels line links masked ms name note operation outage outcome path person policy prev proofs reach reasons released remembered requests requestsLost rule run sealed secretKeys seen seq service shown sources
  status targets text theorem ticket time tried unknown until v values verdict via webhooks when why workdir`.split(
    /\s+/,
  ),
);
const USERS_DATA = ['arguments', 'answer', 'values', 'labels', 'links'];
const CODED = ['hash', 'id', 'prev', 'time'];
const KINDS = new Map(
  Array.from(MEMBERS, (name) => [name, USERS_DATA.includes(name) ? 'users' : CODED.includes(name) ? 'coded' : 'own']),
);

/** Text that could turn up by chance in a hash, an id or a time. */
export const BY_CHANCE = /^[\da-f:.+tz-]*$/i;
export const SHORTEST_ID = 8;
/** JSON in a text in JSON in a text, and so on. */
export const MOST_NESTINGS = 3;

/** Whether a record shows any reading of a text anywhere, in any letter case. */
export function textTest(...readings: string[]): (record: JournalRecord) => boolean {
  const folded = readings.map(foldCase);
  const holds = (value: string) => folded.some((each) => value.includes(each));
  const byChance = folded.filter((reading) => BY_CHANCE.test(reading));
  const ids = byChance.some(({ length }) => length < SHORTEST_ID) ? ['hash', 'id'] : [];
  const skipped = new Set<string | undefined>(byChance.length > 0 ? ['prev', 'time', ...ids] : []);
  const shows = (value: string, nestings = 0): boolean =>
    holds(foldCase(value)) ||
    (nestings < MOST_NESTINGS && value.includes('\\') && shows(unescaped(value), nestings + 1));
  return (record) => someText(record, (text, member) => !skipped.has(member) && shows(text));
}

/** Whether any text that a record shows passes a test. `member` is given for the format's own hashes, ids and times. */
export function someText(record: JournalRecord, test: (text: string, member?: string) => boolean): boolean {
  // No recursion: an opened journal can be nested to any depth.
  const [own, users]: [object[], object[]] = [[record], []];
  const passes = (value: unknown, stack: object[]): boolean => {
    if (typeof value === 'string') return test(value);
    if (typeof value !== 'object' || value === null)
      return (stack === users || typeof value !== 'number') && test(String(value));
    stack.push(value);
    return false;
  };
  for (;;) {
    const stack = users.length > 0 ? users : own;
    const value = stack.pop();
    if (!value) return false;
    if (Array.isArray(value)) {
      for (const item of value) if (passes(item, stack)) return true;
      continue;
    }
    for (const key in value) {
      const member = (value as Record<string, unknown>)[key];
      const kind = stack === users ? undefined : KINDS.get(key);
      if (kind === undefined && test(key)) return true;
      const isCoded = kind === 'coded' && typeof member === 'string';
      if (isCoded ? test(member, key) : passes(member, kind === 'users' ? users : stack)) return true;
    }
  }
}

/** Whether these characters, wherever they stand in a line, can only be text that the record shows. */
export function cannotBeSyntax(text: string): boolean {
  const lower = foldCase(text);
  // JSON that was not written canonically may have spaces between its tokens.
  if (BY_CHANCE.test(lower.trim()) || /[,:[\]{}]|^ | $/.test(lower)) return false;
  return ![...MEMBERS].some((member) => member.toLowerCase().includes(lower));
}
