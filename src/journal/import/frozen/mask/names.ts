// Which names say that their value is a secret: member names, variables, headers, flags and query parameters.

/**
 * `sure`: whatever it holds is a secret. `loose`: the word has everyday meanings too (`token`, `pin`), so the value
 * has a say. `header`: sure, and in text its value runs to the end of the line.
 */
export type Secrecy = 'sure' | 'loose' | 'header';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const VENDORS = 'openai anthropic openrouter gemini google azure aws github stripe sendgrid mailgun twilio';
const KEY_KINDS =
  anyOf(`${VENDORS} api secret private priv access signing encryption decryption master auth licen[cs]e account
  subscription ssh client session app application role shared hmac admin deploy consumer webhook aes jwt`);
const TOKEN_KINDS = anyOf(`access refresh auth api bearer session security secret private bot oauth csrf xsrf`);
const HARMLESS_TOKENS = anyOf(`page next prev previous continuation continue pagination paging cursor sync delta
  resume idempotency request progress cancel cancellation change max min num per first last start end stop eos bos pad
  unk sep cls mask special unexpected input output base quote from to sell buy design`);

/** Tried on the name's letters alone, in lower case, so that every case style reads the same. */
const SURE = new RegExp(
  `${anyOf(`passwords? passwd passphrase passcode (?:client|api|app|webhook|signing|jwt|shared)secrets?
    ${KEY_KINDS}keys? ${TOKEN_KINDS}tokens? secretkeybase cv[cv](?:code|number)? securitycode cardverification(?:code|value)?
    (?:card|cc)(?:number|num) mnemonic (?:seed|recovery)phrase (?:recovery|backup)codes? (?:otp|totp|mfa)code`)}$`,
);
const HEADER = /(?:authorization(?:header)?|authheader|^(?:set|http|session|auth)?cookies?(?:header)?)$/;
/** Tried on the name's words, since `pin` also ends `spin`. */
const LOOSE = new RegExp(
  `(?:^| )${anyOf(`secrets? credentials? creds pwd pw pin otp totp jwt bearer auth`)}$|token$` +
    `|^(?:${anyOf('db database smtp mail email ftp user admin root redis mysql pg proxy auth')} ?)?pass$`,
);
const HARMLESS = new RegExp(`(?:^| )${HARMLESS_TOKENS} ?token$|^(?:has|is|use|needs?|requires?|map) |^prior auth`);
/** Words that may follow a secret's name without changing what it holds. */
const TRAILING = new RegExp(
  `(?: ${anyOf(`value string text plain plaintext raw confirm confirmation again hash pem hex base b data new old
    prod production staging dev development test live local ${VENDORS}`)}| for [a-z ]+)$`,
);

/** Under `auth` or `credentials`, these say how to sign in. */
const SETTINGS = /^(?:none|include|omit|same-origin|basic|bearer|oauth2?|required|optional)$/i;

const LONGEST_NAME = 80;
const MOST_REMEMBERED = 5_000;
const known = new Map<string, Secrecy | null>();

export function secrecyOf(name: string): Secrecy | undefined {
  const end = name.slice(-LONGEST_NAME);
  let secrecy = known.get(end);
  if (secrecy === undefined) {
    if (known.size === MOST_REMEMBERED) known.clear();
    secrecy = judge(end);
    known.set(end, secrecy);
  }
  return secrecy ?? undefined;
}

function judge(name: string): Secrecy | null {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim()
    .replace(TRAILING, '');
  const letters = words.replaceAll(' ', '');
  if (SURE.test(letters)) return 'sure';
  if (HARMLESS.test(words)) return null;
  if (HEADER.test(letters)) return 'header';
  return LOOSE.test(words) ? 'loose' : null;
}

/** Whether a text or number under this name is a secret. */
export function holdsSecret(name: string, value: string | number): boolean {
  const secrecy = secrecyOf(name);
  if (secrecy !== 'loose') return secrecy !== undefined;
  if (typeof value === 'number') return !/pass$/i.test(name) && (value > 99 || !/(?:token|pin)$/i.test(name));
  const isTicker = /token$/i.test(name) && /^[A-Z]{2,5}$/.test(value);
  const isFolder = /^pwd$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(value);
  return !isTicker && !isFolder && !SETTINGS.test(value);
}

/** Whether all of a list or object under this name is a secret. Under `auth` or `token`, members speak for themselves. */
export function holdsSecrets(name: string, value: object): boolean {
  const secrecy = secrecyOf(name);
  if (secrecy === undefined) return false;
  // As in `"Authorization": ["…"]`.
  const isTexts = Array.isArray(value) && value.some((item) => typeof item === 'string' && holdsSecret(name, item));
  return secrecy === 'sure' || isTexts || /cookie|secret|cred/i.test(name);
}
