// Which names say that their value is a secret: member names, variables, headers, flags and query parameters.
import { isObject, type Json } from '../call/json';
import { isStandIn, looksGenerated, looksLikePassword } from './values';

/**
 * `sure`: whatever it holds is a secret. `header`: sure, and in text its value has a scheme or several cookies.
 * `loose`: the word has everyday meanings too (`token`, `pin`), so the value has a say.
 * `hint`: it holds a secret only if the value looks like one (`MAPS_KEY`, `salt`, `password_of_ana`).
 */
export type Secrecy = 'sure' | 'header' | 'loose' | 'hint';

/** Every name of a secret has one of these in it. */
export const SECRET_WORD =
  /pass(?!eng|ed)|pw|psk|secret|token|key|auth|cookie|cred(?!it)|cv[cv]|pin(?!g)|otp|jwt|bearer|(?:security|recovery|backup|mfa).?code|card.?(?:num|ver)|cc.?num|dockerconfig|security.?answer|"kty|mnemonic|phrase|sess|salt|pepper|seed|community|[_.]sid|_pat\b/i;

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const VENDORS = 'openai anthropic openrouter gemini google azure aws github stripe sendgrid mailgun twilio';
const KEY_KINDS =
  anyOf(`${VENDORS} api secret private priv access signing encryption decryption master auth licen[cs]e account
  subscription ssh client session app application role shared hmac admin deploy consumer webhook aes jwt unseal recovery`);
const TOKEN_KINDS = anyOf(`access refresh auth api bearer session security secret private bot oauth csrf xsrf`);
const HARMLESS_TOKENS = anyOf(`page next prev previous continuation continue pagination paging cursor sync delta
  resume idempotency request progress cancel cancellation change max min num per first last start end stop eos bos pad
  unk sep cls mask special unexpected input output base quote from to sell buy design color current scroll key`);
const HARMLESS_KEYS = anyOf(`public pub publishable site host primary foreign sort partition range hash row cache
  idempotency idempotence dedupe? deduplication object s bucket file storage routing message lookup unique index issue
  project translation i n query group parent item next last start kms gpg pgp recv receive search list delete tag meta resource entity node`);
const HARMLESS_PASSES = anyOf(`boarding first second third single multi render day season bus ski mountain compiler
  forward backward tests? checks? low high band by will should must all to not`);
/** A name that ends in one of these holds a fact about a secret. */
const FACTS = anyOf(`ids? names? files? paths? dir url uri endpoint ref arn type kind len length size count policy
  regex pattern format field label hint prompt placeholder error message text title description at date time ttl
  expiry expires expiration age lifetime timeout days seconds version algorithm alg method mode provider header prefix
  suffix env var param enabled required strength rules? stdin fingerprint thumbprint digest sha checksum address
  alias status state scopes? owner user username email host command encoder usage limit etag input`);

/** Tried on the name's letters alone, in lower case, so that every case style reads the same. */
const SURE = new RegExp(
  `${anyOf(`passwords? passwd passphrase passcode passwort (?:client|api|app|webhook|signing|jwt|shared)secrets?
    ${KEY_KINDS}keys? ${TOKEN_KINDS}tokens? secretkeybase cv[cv](?:code|number)? securitycode cardverification(?:code|value)?
    (?:card|cc)(?:number|num) mnemonic (?:seed|recovery|secret)(?:phrase|words) (?:recovery|backup)codes? (?:otp|totp|mfa|pin)code
    (?:ssh|store|key|require|bind)pass (?:root|bind)pw masterauth (?:security|secret)answers? dockerconfigjson`)}$`,
);
const HEADER = /(?:authorization(?:header)?|authheader|^(?:set|http|session|auth)?cookies?(?:header)?)$/;
/** Tried on the name's words, since `pin` also ends `spin`. */
const LOOSE = new RegExp(
  `(?:^| )${anyOf(`secrets? credentials? creds pwd pw psk pin otp totp jwt bearer auth pass`)}$|token$` +
    `|^${anyOf('db database smtp mail email ftp user admin root redis mysql pg proxy auth')}(?:pass|pwd?)$`,
);
const HINT = new RegExp(
  `(?:^| )${anyOf('password passwd pass pwd secret token apikey (?:api|secret|private|access).key')} ` +
    `|(?:^| )${anyOf('keys? tokens salt pepper seed pat community session cookie (?:connect|session).sid auth(?:orization)?.code')}$` +
    `|^(?:phpsessid|jsessionid|sessionid|asp net session id)$`,
);
const HARMLESS = new RegExp(
  `(?:^| )(?:${HARMLESS_TOKENS} ?token|${HARMLESS_PASSES} pass)$|^prior auth|^old ?pwd$|^id token write`,
);
/** These hold a switch or a label, whatever follows. */
const NO_VALUE = /^(?:has|is|use|needs?|requires?|map|show|hide|forgot|allow|enable|disable|no|ask|with) /;
const NO_HINT = new RegExp(` ${FACTS}$|(?:^| )${HARMLESS_KEYS} keys?$|(?:^| )(?:public|publishable) `);
/** Words that may follow a secret's name without changing what it holds. */
const TRAILING = new RegExp(
  `(?: ${anyOf(`value string text plain plaintext raw confirm confirmation again hash pem hex base b data new old wo
    prod production staging dev development test live local admin root primary secondary backup ${VENDORS}`)}| for [a-z ]+)$`,
);

/** Under `auth` or `credentials`, these say how to sign in. Under `pass` or `id-token`, how it went or what is allowed. */
const SETTINGS =
  /^(?:none|include|omit|same-origin|basic|bearer|oauth2?|required|optional|jwt|oidc|saml|ldap|sso|api[_-]?key|token|inherit|read|write|yes|no|on|off|ok|approved|pending|declined|denied|granted|failed|passed|\d+\/\d+|(?:en|dis)abled|\d{1,3}%?)$/i;

const LONGEST_NAME = 80;

export function secrecyOf(name: string): Secrecy | undefined {
  const end = name.slice(-LONGEST_NAME);
  if (!SECRET_WORD.test(end)) return undefined;
  const words = end
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim()
    .replace(TRAILING, '');
  const letters = words.replaceAll(' ', '');
  if (NO_VALUE.test(words)) return SURE.test(letters) ? 'hint' : undefined;
  if (SURE.test(letters)) return 'sure';
  if (HARMLESS.test(words)) return undefined;
  if (HEADER.test(letters)) return 'header';
  if (LOOSE.test(words)) return 'loose';
  return HINT.test(words) && !NO_HINT.test(words) ? 'hint' : undefined;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const WORDS = /^[A-Za-z,.]{1,20}(?: [A-Za-z,.]{1,20}){1,20}$/;

/** `--secret db-password` and `secret: tls-cert` name a secret that is kept elsewhere. */
const isNameOfSecret = (value: string) =>
  /^[a-z]+(?:[-_/.][a-z]+){0,3}[-_/.](?:credentials|creds|cert|tls|password|key|secrets|token)$/.test(value);

function fitsHint(name: string, value: string): boolean {
  if (/pass|pwd|community/i.test(name)) return looksLikePassword(value);
  // A plain `key` or `session` is far more often an id, a hash or a file's name.
  const isPlain = /^-*(?:keys?|session|seed)$/i.test(name);
  if (isPlain && (UUID.test(value) || !/^(?=.*[a-z])(?=.*[A-Z])[\w+/=.-]{24}/.test(value.slice(0, 100)))) return false;
  return (
    looksGenerated(value) &&
    !/^(?:pk[_.-]|ssh-|\d{4}-\d\d-\d\d|sha\d+[:-]|0x[\da-f]{40}$)|^[a-z-]+[/:][a-z\d-]+[/:]/i.test(value)
  );
}

/** Whether a text or number under this name is a secret. */
export function holdsSecret(name: string, value: string | number, secrecy = secrecyOf(name)): boolean {
  if (secrecy === undefined) return false;
  if (typeof value === 'number') {
    if (secrecy !== 'loose') return secrecy !== 'hint';
    return !/pass$/i.test(name) && (value > 99 || !/(?:token|pin)$/i.test(name));
  }
  if (isStandIn(value)) return false;
  if (secrecy === 'hint') return fitsHint(name, value);
  if (secrecy === 'sure') return true;
  if (secrecy === 'header') return !SETTINGS.test(value) && !(/cookie/i.test(name) && WORDS.test(value));
  if (isNameOfSecret(value) || (WORDS.test(value) && /token|auth|cred|pin/i.test(name))) return false;
  if (/pin$/i.test(name) && /^(?:GPIO|P?[A-D])_?\d{1,2}$/.test(value)) return false;
  const isCoin =
    /token$/i.test(name) &&
    /^(?:[A-Z]{2,5}|0x[\da-fA-F]{40}|\W{1,3}|(?:--|\$)?[a-z]+(?:[.-][a-z]+)*\.[a-z]+(?:\.\d{1,3})?|--[a-z\d-]+)$/.test(
      value,
    );
  const isFolder = /^pwd$/i.test(name) && value.startsWith('/');
  const isAddress = /^https?:\/\/[^@?]*$/.test(value);
  return !isCoin && !isFolder && !isAddress && !SETTINGS.test(value);
}

const SCHEMA_TYPE = /^(?:string|object|array|integer|number|boolean|apiKey|http|oauth2)$/;
const DESCRIBES =
  /^(?:\$?ref|(?:secret)?(?:name|id|arn)|\w*(?:ref|from|_at|date|mode)|key|file|external|optional|items|description|required|label|placeholder|version|tags)$/i;

/** Whether a value only describes a secret or says where it is, as a schema or `{"secretName": "db"}` does. */
function describes(value: Json): boolean {
  if (typeof value === 'string') return isStandIn(value);
  if (!isObject(value) || 'value' in value) return false;
  if (typeof value.type === 'string' && SCHEMA_TYPE.test(value.type)) return true;
  const keys = Object.keys(value);
  return keys.length > 0 && keys.every((key) => DESCRIBES.test(key)) && !keys.every((key) => /^(?:id|key)$/i.test(key));
}

/** Whether all of a list or object under this name is a secret. Under `auth` or `token`, members speak for themselves. */
export function holdsSecrets(name: string, value: Json[] | Record<string, Json>): boolean {
  const secrecy = secrecyOf(name);
  if (secrecy === undefined) return false;
  if (Array.isArray(value) ? value.every(describes) : describes(value)) return false;
  // As in `"Authorization": ["…"]`.
  const isTexts =
    Array.isArray(value) && value.some((item) => typeof item === 'string' && holdsSecret(name, item, secrecy));
  return secrecy === 'sure' || isTexts || (secrecy !== 'hint' && /cookie|secret|cred/i.test(name));
}
