// What a value looks like, whatever its name: a stand-in for a secret, a password, or a key that a machine made.

export const SCHEME =
  /^(?:bearer|basic|token|api-?key|key|bot|ssws|negotiate|ntlm|dpop|splunk|[\w-]+-(?:key|token))(?:\\? +|%20)/i;

const anyOf = (patterns: RegExp[], flags = '') => new RegExp(patterns.map(({ source }) => source).join('|'), flags);

/** A variable, a label, a template's field, or the address of a secret that is kept elsewhere. */
const REFERENCE = anyOf([
  /^\\?\$(?:[A-Z_][A-Z_\d]*|[a-z_]+(?:[A-Z][a-z]+)*|\d|env:\w+)$/,
  /^(?:\\?\$[{(]|[#%]\{\w|\{\{|\{%|<%|!(?:Ref|Sub|GetAtt|vault|secret)\b|ENC[[(])/,
  /^(?:\{[A-Za-z_][\w.[\]'"()]*\}|\{\d?\}|%\w+%|%[sdvq]|%\(\w+\)s|[:@][a-z_]+|@\w+@|__\w+__|\?)$/,
  /^(?:arn:aws|(?:id|source|src|type)=[\w.-]+(?:,|$)|urn:|op:\/\/|vault:|env[:(]|file:|ref\+|projects\/[\w-]+\/secrets\/|os\.environ|process\.env|@Microsoft\.)/,
  /^(?:(?:~|\.{1,2}|\$\w+)?(?:\/[a-z._][\w.-]*){2,12}\/?$|(?:~|\.{1,2})\/|[A-Z]:\\+\w)/,
  /^[\w./-]+\.(?:pem|key|crt|json|txt|ya?ml|p12|pub|[jt]sx?|py|go|rb|md|html|env)$/,
  /^(?:Password|Passwort|Contraseña|Senha|Wachtwoord|Hasło|Пароль|密码|パスワード|Token|Secret|API [Kk]ey):?$|^(?:required|nullable|sometimes)\|/,
  /^[A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN|SECRET|PASSWORD|PASS|PWD|ID)$/,
]);
/** What documents and logs put in a secret's place. */
const PLACEHOLDER = anyOf(
  [
    /^(?:<[a-z_][\w .'/:-]*>|<[a-z_-]+|[[(](?:masked|redacted|filtered|hidden|sensitive|secure|none|not set|null)[a-z ]*[\])])$/,
    /^(?:[\w-]{0,16}?[*•●]{3,}\w{0,6}|[\w-]{0,16}?x{4,}[x_-]*|[\w.-]{0,24}(?:\.{3}|…)\w{0,4}|[-_*#0]+)$/,
    /^(?:[a-z]+\d{0,2}[_-]){0,3}(?:your|insert|enter|paste|replace|put)(?:[_ -][a-z]+){1,8}$/,
    /^(?:[a-z]+[_ -]){1,6}here$|^your[a-z]+$/,
    /^(?:redacted|placeholder|change[_-]?me|todo|tbd|n\/a|null|none|undefined|true|false|string)$/,
  ],
  'i',
);
const VERSION =
  /^(?:(?:[\^~]|[<>=~]=? ?)v?\d+(?:\.[\dx*]+){0,3}|v?\d{1,3}\.\d{1,3}\.\d{1,3}(?:-[a-z]+[\d.]*)?|workspace:.*)$/;
/** A label or a message about a secret: `Enter your password`. */
const ABOUT_A_SECRET =
  /\b(?:passwords?|tokens?|api keys?|secret key|credentials|required|invalid|characters|blank|match|short|weak|expired|incorrect|must|passwort|contraseña|mot de passe)\b/i;

/** No stand-in is longer, which keeps these tests cheap. */
const LONGEST_STAND_IN = 200;

/** Whether a value stands for a secret, or speaks of one, without being one. */
export function isStandIn(whole: string): boolean {
  const value = whole.slice(0, LONGEST_STAND_IN).replace(SCHEME, '').trim();
  if (value === '') return whole.length <= LONGEST_STAND_IN;
  if (REFERENCE.test(value) || PLACEHOLDER.test(value) || VERSION.test(value)) return true;
  return (
    /^(?:\p{Lu}[\p{L}'’,.-]*|is|must|should|can(?:not|'t)|does|has|too|invalid)(?: (?:[\p{L}'’,.!?:()-]+|\d{1,2}))+$/u.test(
      value,
    ) && ABOUT_A_SECRET.test(value)
  );
}

/** How often a text changes between capitals, small letters and digits, in ways that words do not. */
function jumps(text: string): number {
  return text.match(/[a-z](?=\d)|\d(?=[A-Za-z])|[A-Z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
}

/** Whether a value is long and random, as generated keys are. Hashes and many ids are so too. */
export function looksGenerated(value: string): boolean {
  const start = value.slice(0, 100);
  return value.length >= 16 && /^[\w+/=.~:|!$*-]+$/.test(start) && jumps(start) >= Math.max(4, start.length / 8);
}

/** Addresses, dates, amounts, code and the names of algorithms mix letters with digits and signs too. */
const EVERYDAY = anyOf(
  [
    /^(?:[a-z]+:\/\/|[\w.+-]+@[a-z-]+(?:\.[a-z]+)+$|\d{4}-\d\d-\d\d|[\d.,:]+-?[a-z]{0,10}$|[-#/.])/,
    /^(?:sha|md|aes|rsa|[hrep]s|ed|argon|pbkdf|base|utf|oauth|x|v|u?int|bytes|bip|pkcs|fido|rfc|iso)-?\d+(?:id|-?[a-z]{3}\d*)?$/,
    /^[a-z_][\w.]*[([]|\.[a-z]{1,4}:\d|^[a-z_]+=[\w.]*$|^[a-z-]+[:.]?\*\*|<\/|\$\{|\\x/,
  ],
  'i',
);

/** A type whose name holds a size or a standard's number: `Uint8Array`, `u8`, `Ed25519PrivateKey`, `Base64String`. */
export const isTypeName = (value: string) =>
  /^(?:[uif](?:8|16|32|64|128)|(?:[A-Z][a-z]+){0,3}(?:(?:U?[Ii]nt|UInt|Float|Bytes|Base|Utf|UTF|Sha|SHA|Aes|AES|Rsa|RSA|[HRE]S|[PU]|H|Hex|Bip)(?:8|16|32|39|58|64|128|256|384|512|2048|4096)|(?:Ed|Sr|X|Curve)25519|Secp256[kr]1|X509|Pkcs(?:8|12)|OAuth2|Argon2)(?:[A-Z][a-z]+){0,4})(?:\[\d*\]|[?!])?$/.test(
    value,
  );

/** Whether a word among other words is a password rather than one of them. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 6 || /\s/.test(value) || isStandIn(value) || isTypeName(value)) return false;
  if (looksGenerated(value)) return true;
  return /[A-Za-z]/.test(value) && /\d|[!@#$%^&*]./.test(value) && !EVERYDAY.test(value.slice(0, 100));
}
