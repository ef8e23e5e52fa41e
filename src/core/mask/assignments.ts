// Secrets that a text names: `PASSWORD=…`, `"api_key": "…"`, `Cookie: …`, `--token …`, `<secret>…</secret>`.
import { holdsSecret, type Secrecy, SECRET_WORD, secrecyOf } from './names';
import { bareAt, COOKIES, credentialsAt, ELEMENT, JSON_NUMBER, lineBefore, matchAt } from './reach';
import { PARAMETER, quotedAt, WHOLE_LINE, WORD } from './reach';
import type { SiftedText } from './sieve';
import type { SecretRange } from './spans';
import { isTypeName, looksGenerated, looksLikePassword, SCHEME } from './values';

/** The type in `password: str = "…"`, `key: &'static str = "…"` and `var token string = "…"`. */
const TYPE = String.raw`(?:\??: ?[A-Za-z&][\w&'.<>[\]|? ]{0,30}?| string|\[\d{0,4}\])(?: |(?<=str|ing|\]))=(?= ?[a-zA-Z@]?\\{0,7}["'])`;
/** The comma in `define('DB_PASSWORD', '…')`, and the bracket in `setPassword("…")`. */
const IN_A_CALL = String.raw`(?<=["']),(?= ?\\{0,7}["'])|\((?=\\{0,7}["'])`;
const END_OF_TAG = String.raw`(?: [\w:]{1,40}="[^"\n]{0,200}"){0,5}>`;
const SIGN = String.raw`[ \t]{0,40}(?:=>|[:?]=|={1,3}|<-|:(?!:)(?:\*\*(?= ))?)`;
export const SIGNED = new RegExp(
  String.raw`(?:${SECRET_WORD.source})[\w-]{0,24}(?=(\\{0,7}["'\x60]\]?|\*\*|\])?((?:${TYPE}|${SIGN}|${IN_A_CALL})[ \t]{0,40}|${END_OF_TAG}|[ \t]{1,40}))`,
  'gi',
);
const NAME_BEFORE =
  /(?:\b(?:api|secret|private|access|security|license|recovery|page|next|public|boarding) )?[\w.-]{0,60}$/i;
const URL_PASSWORD = /^:[^\s/"<>]+@\w/;
/** What may come between the sign and the quote: `b"…"`, `@"…"`, `[]byte("…")`, or a variable's default. */
const BEFORE_QUOTE =
  /(?:[bru@]|(?:\[\]byte|SecretStr|String::from|Some|Buffer\.from)\(|[\w.]{1,60}(?:\(["']\w{1,60}["']\))? (?:\|\||\?\?|or) )(?=["'])/y;

const KEYWORD =
  /^(?:str|string|text|bytes|int|number|bool|boolean|any|unknown|nil|await|async|new|yield|lambda|function|required|optional|missing|invalid|incorrect|expired|empty|unset|set|hidden|yes|no|not|include|denied|failed|ok|value|data|input|self|this|\w*(?:err|error))[?!:]?$/i;
/** How a sentence goes on after it has named an option or a variable. */
const SMALL_WORD =
  /^(?:flags?|options?|arguments?|parameters?|switch|env|environment|variable|is|are|was|in|on|to|or|and|as|at|if|for|from|with|when|before|first|instead|must|can|will)[.,:]?$/;
const CSS_VALUE = /^(?:#(?:[\da-f]{3,4}){1,2}|[\d.]+(?:px|r?em|%|m?s));?$/i;
/** A call, an element, a member, a generic type, or the start of a list, object or block. */
const CODE =
  /^(?:[[{(]|\/\^|[A-Za-z_]+\)|[|>][+-]?$|[=>]+$|[&*!@$:]{0,2}[A-Za-z_$][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_$#][\w$]*)*!?(?:[([<](?:$|[)\]$A-Za-z_&*{[]|\d+[),\]])|(?:[?!]?\.|->|::)[A-Za-z_]+[!?]?(?:$|[,)])))/;

interface Assignment {
  name: string;
  secrecy: Secrecy;
  /** What stands between the name and the value. */
  sign: string;
  /** The line up to the name. */
  lead: string;
}

export function findAssignments(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  sifted.each(SIGNED, ({ index, 0: tail, 1: closing = '', 2: written = '' }) => {
    const start = SIGNED.lastIndex + closing.length + written.length;
    const sign = written.endsWith('">') ? '>' : written;
    if (sign === ' ' && isProse(text, index, start)) return;
    const line = lineBefore(text, index);
    const head = NAME_BEFORE.exec(line.slice(-70))?.[0] ?? '';
    const lead = line.slice(0, line.length - head.length);
    const name = (lead.endsWith('\\') ? head.slice(1) : head) + tail;
    const secrecy = secrecyOf(name);
    if (!secrecy || !assigns({ name, secrecy, sign, lead }, text.slice(SIGNED.lastIndex, start + 500))) return;

    const assignment = { name, secrecy, sign, lead };
    const quoted = quotedAt(text, start + matchAt(BEFORE_QUOTE, text, start).length);
    const [from, to] = quoted ?? bareValueAt(text, start, assignment, closing);
    const value = text.slice(from, to);
    const isSecret =
      holdsSecret(name, value, secrecy) &&
      (quoted ? quotesSecret(assignment, value) : readsAsSecret(assignment, value, text.slice(to, to + 3)));
    if (isSecret) spans.push([from, to]);
    // A short value that was no secret may hold one: `token=f(password=…)`. Reading a long one again is not linear.
    if (isSecret || to - from > 200) SIGNED.lastIndex = to;
  });
}

/** Most names before a space are words of a sentence or a program. Only an option or `ENV` takes a plain word. */
function isProse(text: string, name: number, value: number): boolean {
  if (!/^(?:[A-Za-z]*[\s.,:;)]|[^\w"'`\\$@!#%&*+^])/.test(text.slice(value, value + 16))) return false;
  if (/^\S*\d/.test(text.slice(value, value + 40))) return false;
  return !/(?:(?:^|[\s"'])-|\b(?:ENV|set|setx|setenv) )[\w-]*$/.test(text.slice(Math.max(0, name - 40), name));
}

/** Whether the sign gives the name a value. `rest` is what follows the name. */
function assigns({ name, secrecy, sign, lead }: Assignment, rest: string): boolean {
  if (sign === '>') return /<(?:\w+:)?$/.test(lead);
  // `${PASSWORD:?…}` gives a message, and `${PASSWORD:-…}` is found as a phrase.
  if (lead.endsWith('${')) return false;
  if (sign.startsWith(',')) return /[([] ?\\*["']$/.test(lead);
  if (!sign.startsWith(':')) return true;
  // `--- PASS: TestRefund`, `src/token:12` and `arn:…:secret:name` only report or name something.
  if (secrecy !== 'sure' && secrecy !== 'header' && (name === 'PASS' || /\w[/:]$/.test(lead))) return false;
  // A user's name in a URL, whose password ends at the `@`.
  return !(lead.endsWith('://') && URL_PASSWORD.test(rest));
}

function bareValueAt(
  text: string,
  from: number,
  { name, secrecy, sign, lead }: Assignment,
  closing: string,
): SecretRange {
  if (sign === '>') return [from, from + matchAt(ELEMENT, text, from).length];
  if (closing.endsWith('"') && sign.includes(':')) return bareAt(text, from, JSON_NUMBER);
  if (/[?&]$/.test(lead)) return bareAt(text, from, PARAMETER);
  if (secrecy === 'header' && /cookie/i.test(name) && matchAt(COOKIES, text, from)) return bareAt(text, from, COOKIES);
  if (secrecy === 'header' || SCHEME.test(text.slice(from, from + 40))) return credentialsAt(text, from);
  const isSetting = /^[\s\d→+#-]*(?:export )?$/.test(lead) && matchAt(WHOLE_LINE, text, from) !== '';
  return bareAt(text, from, isSetting ? WHOLE_LINE : WORD);
}

const isFlag = ({ name, sign }: Assignment) => name.startsWith('-') && /^(?:\s+|=)$/.test(sign);

/** In `ok ? 'pass' : 'fail'`, the colon gives nothing a value. */
const isOtherBranch = ({ sign, lead }: Assignment) =>
  sign.trim() === ':' && /(?:\s\?\s*|\?(?=\\*["'`]))\\*["'`]?$/.test(lead.slice(-20));

function quotesSecret(assignment: Assignment, value: string): boolean {
  const { name, secrecy, sign, lead } = assignment;
  if (isOtherBranch(assignment)) return looksLikePassword(value) && !/^[a-z_-]+\d?$/.test(value);
  if (isFlag(assignment) || /define\( ?.$/.test(lead)) return true;
  // A word before a quote, a comparison and a call say less than an assignment does.
  if (/^(?:\s+|\(|, ?|\s*={2,3}\s*)$/.test(sign)) {
    const isSetter = secrecy === 'sure' && sign === '(' && /(?:^|\.)(?:set|with)?_?password$/i.test(name);
    return isSetter || (secrecy === 'loose' ? looksGenerated(value) : looksLikePassword(value.replace(SCHEME, '')));
  }
  // `PASSWORD = "password"` and `password: "Password"` give the name again, as a constant or a label.
  const letters = (text: string) => text.toLowerCase().replace(/[\s_.:-]/g, '');
  if (
    letters(name) === letters(value) ||
    (/\w_\w|[a-z][A-Z]/.test(name) && letters(value).endsWith(`/${letters(name)}`))
  )
    return false;
  return secrecy !== 'loose' || !(/token$/i.test(name) && /^[a-z]{1,12}$/.test(value));
}

/** Whether a value without quotes is a secret, rather than the next word of a sentence or a program. */
function readsAsSecret(assignment: Assignment, value: string, after: string): boolean {
  const { name, secrecy, sign, lead } = assignment;
  if (sign === '>') return true;
  if (isTypeName(value) || (isOtherBranch(assignment) && !looksGenerated(value))) return false;
  if (name.startsWith('--') && sign.startsWith(':') && CSS_VALUE.test(value)) return false;
  if (SCHEME.test(value)) {
    const token = value.replace(SCHEME, '');
    return looksLikePassword(token) || (secrecy === 'header' && /^[\w+/=.-]{6}/.test(token) && !secrecyOf(token));
  }
  const isVariableOfShell = sign === '=' && name === name.toUpperCase();
  if (looksGenerated(value) && !/\(|^[A-Za-z_]+(?:\.[A-Za-z_]\w{0,24})+$/.test(value))
    return sign.trim() !== '' || !/^key$/i.test(name);
  if (isVariableOfShell) return !/^[([]|^\d$|^[\w.]+\(.*\)$|^(?:os|process|settings|config|env)\./.test(value);
  if (CODE.test(value) || KEYWORD.test(value) || /^\d{1,2}$/.test(value)) return false;
  // A variable or a type, as the program goes on after it.
  const isIdentifier =
    /^[A-Za-z_]\w*(?:\)?:)?$/.test(value) && (/[a-z\d][A-Z][a-z]+\)?:?$/.test(value) || value.endsWith(':'));
  if (/ ==/.test(sign) || (isIdentifier && sign !== '=' && (value.endsWith(':') || /^(?:[;,)]| [|={])/.test(after))))
    return false;
  const isWord = /^[&*$@:]?[\p{L}_-]+[?!:]?$/u.test(value);
  if (isFlag(assignment) && sign !== '=')
    return !value.startsWith('-') && !SMALL_WORD.test(value) && (secrecy === 'sure' || !isWord);
  if (sign.trim() === '' || sign.includes('==')) {
    const isSet = /^(?:ENV|set|setx|setenv) $/.test(lead.slice(-7).replace(/^.*\s(?=\S)/, ''));
    if (isSet && secrecy === 'sure') return !SMALL_WORD.test(value);
    const isDigits = /cv[cv]|pin$|otp|passcode/i.test(name) && /^\d{3,8}$/.test(value) && !/^pin$/.test(name);
    return isDigits || ((sign === '==' || secrecy === 'sure') && looksLikePassword(value) && !isNumberedName(value));
  }
  if (!isWord) return !isNumberedName(value) && (secrecy === 'sure' || sign === '=' || /[\d=!@#$%^&*]/.test(value));

  // A plain word is a variable if it is named like a secret, or if the line is a program's.
  if (sign === '=' && /[?&;]$/.test(lead)) return true;
  const isProgram =
    /\b(?:const|let|var|val|final|return|def|func|fn|function)\s/.test(lead) || /^(?:self|this)\./.test(name);
  if (isProgram || (/^(?:[,)]|;\s*$| [}{|=?])/.test(after) && sign !== '=')) return false;
  if (sign === '=') return !(/[(,]\s*$|^\s+$/.test(lead) && (/^,/.test(after) || secrecyOf(value))) && value !== name;
  const isNamedSo = secrecyOf(value) !== undefined && (sign.includes('=') || /[A-Z_]/.test(value));
  return secrecy === 'sure' && !isNamedSo && !/^ [A-Za-z]/.test(after) && value.length > 3;
}

/** `password2` and `token_1` are variables. `password123` is not. */
const isNumberedName = (value: string) => /^[a-z_]+\d$/i.test(value) && secrecyOf(value) !== undefined;
