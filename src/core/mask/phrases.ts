// Secrets that the words around them give away: in SQL, in calls that sign in, in small file formats and in sentences.
import { holdsSecret, secrecyOf } from './names';
import { bareAt, quotedAt, WORD } from './reach';
import type { SiftedText } from './sieve';
import type { SecretRange } from './spans';
import { isStandIn, looksGenerated, looksLikePassword } from './values';

/** `name` is the pattern's first group, if it has one. */
type Test = (value: string, name: string) => boolean;

const anything: Test = (value) => !isStandIn(value);
const isNamed: Test = (value, name) => holdsSecret(name, value);
const isDigits: Test = (value) => /^\d{3,8}$/.test(value);
const isNamedPassword: Test = (value, name) => holdsSecret(name, value) && looksLikePassword(value);
/** Hashes and UUIDs follow the word `key` in many a log, so mixed letter case is asked for. */
const isKey: Test = (value) =>
  looksGenerated(value) && /^(?=.*[a-z])(?=.*[A-Z])(?!SHA|sha|AAAA|pk_|[a-z]{2,6}_)/.test(value.slice(0, 100));

const QUOTED = String.raw`\\?["'][^"'\n]{0,100}["']`;
const QUOTE_NEXT = String.raw`(?=\\?["'])`;
const ARGUMENT = String.raw`[^\s;&|<>]{1,100} +`;
const pattern = (source: string, flags = 'gi') => new RegExp(source, flags);

/** Each pattern ends where the secret, or its quote, begins. A group is only tried on a text that has its words. */
const PHRASES: [words: RegExp, ...[RegExp, Test][]][] = [
  [
    /identified |password|passwd|secret/i,
    [pattern(String.raw`\bidentified (?:with \w{1,40} )?(?:by|as) (?:password )?${QUOTE_NEXT}`), anything],
    [/\bidentified by (?!["'])/gi, looksLikePassword],
    [
      /\b(?:user|role) [^\n;]{1,100}? password (?=\\?')|\bset password (?:for \S{1,100} )?= ?(?:password\()?(?=')/gi,
      anything,
    ],
    // .netrc
    [
      /\b(?:machine \S{1,100}|default)\s{1,20}(?:login \S{1,100}\s{1,20})?password[ \t]{1,20}(?=\S{1,200}(?:\r?\n|$| login| account| machine))/g,
      (value) => value.length > 5 && !isStandIn(value),
    ],
    [/\b(?:password|secret) [05789] /g, looksLikePassword],
    [pattern(String.raw`\bhtpasswd +-\w{0,5}(?:n\w{0,3}b|b\w{0,3}n)\w{0,5} +${ARGUMENT}`, 'g'), anything],
    [pattern(String.raw`\bhtpasswd +(?:-\w +)?-[^\Wn]{0,5}b[^\Wn]{0,5} +(?:-\w +)?(?:${ARGUMENT}){2}`, 'g'), anything],
    [/\b(?:echo|printf) (?:-\w )?["']?[\w.-]{1,40}:(?=[^\n|]{1,200}\| ?(?:sudo )?chpasswd)/g, anything],
    [/\bsecrets? (?:set|put|create) [^\n;&|]{1,200}? (?:--body|--value|-b)[ =]/g, anything],
    [
      /(?:SecureString|--name \S{0,80}(?:password|secret))["']? [^\n;&|]{0,100}?--value[ =]|--value[ =](?=[^\n;&|]{1,200}SecureString)/gi,
      anything,
    ],
  ],
  [
    /echo |printf /,
    [
      /\b(?:echo|printf) (?:-\w |['"]%s(?:\\n)?['"] )?(?=[^\n|;&]{1,200}\| ?(?:sudo -\w{0,3}S|[^\n|;&]{0,200}(?:-stdin\b|passwd --stdin|--with-token|--passphrase-fd|secrets? (?:set|put|create))))/g,
      anything,
    ],
  ],
  [
    /log ?in|auth|cred(?!it)|connect|sign.?in/i,
    [
      pattern(
        String.raw`(?:login|authenticate|auth|credentials?|signin\w{0,30}|sign_in)(?: ?[=:] ?)?\( ?(?:${QUOTED}|[\w.]{1,40}), ?${QUOTE_NEXT}`,
      ),
      (value) => looksLikePassword(value) || (/^[a-z-]{7,}$/.test(value) && !secrecyOf(value)),
    ],
    [
      pattern(String.raw`(?:connect|connection|mysqli|PDO)\((?:(?:${QUOTED}|[\w.$]{1,40}), ?){2}${QUOTE_NEXT}`),
      looksLikePassword,
    ],
    [
      /\bAUTH (?:[a-z]{1,20} )?|\b(?:[Ll]og ?in|[Ss]ign in|[Cc]red(?:ential)?s?)\b[^\n]{0,40}? [\w.@-]{2,60} ?\/ ?/g,
      looksLikePassword,
    ],
  ],
  [
    /password|passwd|passcode/i,
    // What a browser's driver types into a field.
    [
      /(?:password|passwd|passcode)[^\n()]{0,60}\){1,2}\.(?:fill|type|send_?keys|pressSequentially)\((?=\\?["'])/gi,
      anything,
    ],
    [/\.(?:fill|type)\([^\n(),]{0,60}(?:password|passwd)[^\n(),]{0,30}, ?(?=\\?["'])/gi, anything],
  ],
  [
    /pass(?!eng|ed)|pw|pin\b|secret|token|key|credential/i,
    // A name and a value side by side: Kubernetes, Terraform, XML and HTML.
    [
      /\b(?:name|key)\\?["']?[ \t]{0,9}[:=][ \t]?\\?["']?([\w.:/-]{1,80})\\?["']?,?(?:\s|\\n|\d{1,5}[→\t]|[+-] ){1,60}\\?["']?(?:value|content)\\?["']?[ \t]{0,9}[:=] ?/gi,
      isNamed,
    ],
    [
      /<(?:key|name)>([\w. -]{1,80})<\/(?:key|name)>\s{0,60}<(?:string|value)>|<\w{1,20} (?:name|key)="([\w.-]{1,80})">/g,
      isNamedPassword,
    ],
    [/\bvariable "(\w{1,80})" \{[^{}]{0,300}?\bdefault {0,9}= /g, isNamed],
    // A variable's default, and not a part of it such as `${TOKEN:0:12}`.
    [/\$\{(\w{1,80}):(?!\d{0,3}(?::-?\d{1,3})?\})[-=]?(?=[^\s}?]{1,200}\})/g, isNamed],
    [/(?:getenv|environ\.get|ENV\.fetch|\benv)\(["'](\w{1,80})["'], ?(?:default=)?(?=["'])/g, isNamed],
  ],
  [/pass:/, [/-pass(?:in|out|word)? ["']?pass:/g, anything]],
  // Sentences.
  [
    /password|passphrase|passcode|\bpw/i,
    [
      /\b(?:password|passphrase|passcode|pwd|pw)\b(?:[^\n.,;=]|\.(?=\w)){0,60}?(?: (?:is|was|to|now|be|as|it's)(?: now)?:?|:| [-–—]|\))\s{1,8}(?:\*\*)?(?=\S{0,40}[\d!@#$%^&*])/gi,
      looksLikePassword,
    ],
  ],
  [
    /\btoken\b|\bsecret\b|\bkey\b|\bcredentials?\b/i,
    [
      /\b(?:token|secret|(?:api|access|secret|license|private|new|your|my|the) key)\b(?:[^\n.,;=]|\.(?=\w)){0,60}?(?: (?:is|was)(?: now)?:?)\s{1,8}(?:\*\*)?(?=\S{16})/gi,
      looksGenerated,
    ],
    [
      /(?<!(?:public|host|page|next|cache|idempotency) )\b(?:token|secret|key|credentials?)\b(?:(?!\bid\b|_id\b|fingerprint|request)[^\n=]){0,70}?(?:[ (]|\n{1,2} {0,8})(?=["'`]?[\w+/.~-]{20})/gi,
      isKey,
    ],
  ],
  [/\bpin\b|passcode/i, [/\b(?:PIN|pin (?:code|number)|passcode)\b[^\n.\d]{0,30}? (?:is|to):? /g, isDigits]],
  // Keys that a program signs or encrypts with.
  [
    /jwt\.|hmac|fernet|cipher|AES\.|"kty/i,
    [/\bjwt\.(?:sign|verify|encode|decode)\((?:\{[^\n]{0,200}?\}|[\w.]{1,40}), ?(?=["'])/gi, anything],
    [
      /\b(?:create(?:Hmac|(?:Dec|C)ipheriv)\(["'][\w-]{1,20}["'], ?|(?:hmac\.new|Fernet|AES\.new|Algorithm\.HMAC\d{3})\(b?)(?=["'])/g,
      anything,
    ],
    [/"(?:[dpqk]|d[pq]|qi)\\?": ?(?=\\?")/g, looksGenerated],
  ],
  // The address of a database, as Go writes it.
  [/@tcp\(|@unix\(/, [/\w:(?=[^\s"'`:]{1,100}@(?:tcp|unix)\()/g, anything]],
  [
    /code is|code: |cv[cv]|otp/i,
    [
      /\b(?:(?:verification|security|one-time|2fa|mfa|login|authentication) (?:pass)?code|otp|cv[cv])(?: is:?|:) /gi,
      isDigits,
    ],
  ],
  [
    /SecureString|sqlplus|oracle:|add_user|change_password|net user|wpa_pass|:5432:|:\*:/,
    [/ConvertTo-SecureString (?:-String |-AsPlainText |-Force ){0,3}/g, anything],
    [/(?:\bsqlplus (?:-\w )?|jdbc:oracle:\w{1,9}:)\w{1,40}\/(?=[^\s@]{1,100}@)/g, anything],
    [
      pattern(
        String.raw`\b(?:rabbitmqctl (?:add_user|change_password)|net user|wpa_passphrase) +${ARGUMENT}(?!/)`,
        'g',
      ),
      anything,
    ],
    // .pgpass
    [/(?<![\w.*:-])[\w.*-]{1,100}:(?:\d{4,5}|\*):[\w*-]{1,63}:[\w*.@-]{1,63}:(?=\S)/g, (value) => value.length > 5],
  ],
];

const LONGEST_VALUE = 1_000;

/** A value without quotes also ends where the phrase's own bracket does. */
function bareValueAt(text: string, start: number, phrase: string): SecretRange {
  const [, length] = bareAt(text.slice(start, start + LONGEST_VALUE), 0, WORD);
  const [from, to] = [start, start + length];
  const closing = phrase.startsWith('${')
    ? /\}/
    : phrase.endsWith('>')
      ? /</
      : /^(?:sqlplus|jdbc|\w:$)/.test(phrase)
        ? /@[^@]*$/
        : /\*\*$/;
  const end = text.slice(from, to).search(closing);
  return [from, end < 0 ? to : from + end];
}

export const PHRASE_PATTERNS = PHRASES.flatMap(([words, ...phrases]) => [words, ...phrases.map(([phrase]) => phrase)]);

export function findPhrases(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  for (const [words, ...phrases] of PHRASES) {
    if (!sifted.has(words)) continue;
    for (const [phrase, test] of phrases) {
      sifted.each(phrase, (match) => {
        const name = match[1] ?? match[2];
        if (name !== undefined && !secrecyOf(name)) return;
        const [from, to] = quotedAt(text, phrase.lastIndex) ?? bareValueAt(text, phrase.lastIndex, match[0]);
        if (to > from && test(text.slice(from, to), name ?? '')) spans.push([from, to]);
        phrase.lastIndex = to;
      });
    }
  }
}
