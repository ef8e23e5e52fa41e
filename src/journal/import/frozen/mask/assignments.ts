// Secrets that a text names: `PASSWORD=…`, `"api_key": "…"`, `Cookie: …`, `--token …`, `<secret>…</secret>`.
import { holdsSecret, type Secrecy, secrecyOf } from './names';
import { eachMatch, MASK, type SecretRange } from './spans';

/** Every name of a secret has one of these in it. */
export const SECRET_WORD =
  /pass|pw|secret|token|key|auth|cookie|cred|cv[cv]|pin|otp|jwt|bearer|code|card|cc_?num|mnemonic|phrase/i;

const SIGNED = new RegExp(
  String.raw`(?:${SECRET_WORD.source})[\w-]{0,24}(?=(\\{0,7}["']\]?|\*\*)?([ \t]{0,20}(?:=>|:=|=(?!=)|:(?!:)(?:\*\*(?= ))?)[ \t]{0,20}|>| is:? | ))`,
  'gi',
);
const NAME_BEFORE = /(?:\b(?:api|secret|private|access|security) )?[\w.-]{0,60}$/i;
const URL_PASSWORD = /^:[^\s/"<>]+@\w/;
const OPENING_QUOTE = /\\{0,7}["'`]/y;

/** How far a value without quotes reaches. */
const WORD = /(?:(?!&[a-z_]{2,40}=)[^\s"'`]){0,9999}[^\s"'`&]*/y;
const PARAMETER = /[^\s"'`&#<>]*/y;
const SETTING = /[^\s"'`;]*/y;
const JSON_NUMBER = /[^\s"'`,}\]]*/y;
const LINE = /[^\r\n"'`]*/y;
const ELEMENT = /[^\r\n<]*/y;

/** What stands for a secret without being one. */
const PLACEHOLDER = /^(?:\$[A-Z_][A-Z_\d]*|\$\{[^}]*\}?|\$\(.*|\{\{.*|\{\w+\}|<[\w -]+>?|%\w+%|%s|\*+|\.{3}|…)$/;
const SCHEME = /^(?:bearer|basic|token|digest|apikey) +/i;
const CODE =
  /^(?:[[{(|>]|[A-Za-z_.?]+[([<]|(?:process|os|self|this|env|config|settings|req|args|options|props|user|data)\.[A-Za-z_]|(?:str|string|int|number|bool|boolean|any|null|nil|none|undefined|true|false|await|new|required|optional|missing|invalid|incorrect|expired|empty|yes|no|not|the|an?|is|it|must|please|your|include)[.,;:)]*$)/i;

export function findAssignments(text: string, spans: SecretRange[]): void {
  eachMatch(SIGNED, text, ({ index, 0: tail, 1: closing = '', 2: sign = '' }) => {
    if (sign === ' ' && !/(?:^|\s)--?[\w-]*$/.test(text.slice(Math.max(0, index - 30), index))) return;
    const head = NAME_BEFORE.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? '';
    const before = text[index - head.length - 1] ?? '';
    const name = (before === '\\' ? head.slice(1) : head) + tail;
    const secrecy = secrecyOf(name);
    if (!secrecy || (sign === '>' && before !== '<')) return;
    // `--- PASS: TestRefund` and `src/token:12` only report something.
    if (secrecy === 'loose' && sign.startsWith(':') && (name === 'PASS' || before === '/')) return;
    // A user's name in a URL, whose password ends at the `@`.
    if (
      sign === ':' &&
      text.endsWith('://', index - head.length) &&
      URL_PASSWORD.test(text.slice(SIGNED.lastIndex, SIGNED.lastIndex + 502))
    )
      return;

    const start = SIGNED.lastIndex + closing.length + sign.length;
    const quoted = quotedAt(text, start, before);
    const [from, to] = quoted ?? bareAt(text, start, reach({ secrecy, sign, before, inJson: closing.endsWith('"') }));
    const value = text.slice(from, to);
    const rest = value.replace(SCHEME, '');
    const isSecret =
      rest.trim() !== '' &&
      rest !== MASK &&
      !PLACEHOLDER.test(rest) &&
      holdsSecret(name, value) &&
      (quoted !== undefined || readsAsSecret(name, secrecy, sign, value));
    if (isSecret) spans.push([from, to]);
    // A short value that was no secret may hold one: `token=f(password=…)`. Reading a long one again is not linear.
    if (isSecret || to - from > 200) SIGNED.lastIndex = to;
  });
}

/** Inside the quotes that open at `start`, which may be escaped any number of times. Unclosed, they reach the line's end. */
function quotedAt(text: string, start: number, before: string): SecretRange | undefined {
  OPENING_QUOTE.lastIndex = start;
  const quote = OPENING_QUOTE.exec(text)?.[0];
  if (quote === undefined) return undefined;
  const from = start + quote.length;
  // In `input("Password: ")` the quote ends the text that the name is in.
  if (quote.endsWith(before) && /^(?:$|[),;]|\s[+\n]|\n)/.test(text.slice(from, from + 2))) return undefined;
  let slashes = 0;
  let at = from;
  for (; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === quote.at(-1) && slashes % (2 * quote.length) === quote.length - 1) {
      return [from, at - quote.length + 1];
    }
    slashes = text[at] === '\\' ? slashes + 1 : 0;
  }
  return [from, at];
}

function reach(place: { secrecy: Secrecy; sign: string; before: string; inJson: boolean }): RegExp {
  if (place.sign === '>') return ELEMENT;
  if (place.inJson) return JSON_NUMBER;
  if (place.before === '?' || place.before === '&') return PARAMETER;
  if (place.secrecy === 'header' && place.sign.startsWith(':')) return LINE;
  return place.before === ';' ? SETTING : WORD;
}

function bareAt(text: string, from: number, pattern: RegExp): SecretRange {
  pattern.lastIndex = from;
  let to = from + (pattern.exec(text)?.[0].length ?? 0);
  while (to > from && ',;.\\'.includes(text[to - 1] ?? '')) to--;
  return [from, to];
}

/** Whether a value without quotes is a secret, rather than the next word of a sentence or a program. */
function readsAsSecret(name: string, secrecy: Secrecy, sign: string, value: string): boolean {
  if (sign === '>' || (sign === '=' && name === name.toUpperCase())) return true;
  if (CODE.test(value)) return false;
  const isWords = /^[A-Za-z_ ]{0,24}[).:?!]?$/.test(value);
  if (sign === ' ') return !value.startsWith('-') && (secrecy === 'sure' || !isWords);
  if (sign.startsWith(' is') || (secrecy !== 'sure' && sign !== '=')) {
    return SCHEME.test(value) || (!isWords && value.length > 2 && /[\d=!@#$%^&*]|\w{20}/.test(value));
  }
  // `api_key=api_key`, `apiKey: apiKey` and `password = new_password` pass a variable on.
  const isVariable =
    value.replace(/\)$/, '') === name || (sign !== '=' && sign.includes('=') && isWords && secrecyOf(value));
  return !isVariable;
}
