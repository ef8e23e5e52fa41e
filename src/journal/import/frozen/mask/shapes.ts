// Secrets that are known by their own shape. Every pattern starts at a fixed word, and either is bounded or takes
// all that it scans, so the time is linear in the text.
import { eachMatch, type SecretRange } from './spans';

/** Not in the middle of a word. The letter of an escape, such as `\n` or `%3D`, is no part of a word. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;

const VENDOR_KEYS = [
  /sk-(?:ant|proj|svcacct|admin|or|lf|live|test)-[\w-]{12}[\w-]*/, // Anthropic, OpenAI, OpenRouter, Langfuse
  /sk-(?=[\w-]{0,40}[\dA-Z]|\w{20})[\w-]{20}[\w-]*/, // OpenAI, and the many that copy it
  /[sr]k_(?:live|test|prod)_\w{10}\w*|whsec_[\w+/=]{16}[\w+/=]*/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20}\w*|github_pat_\w{20}\w*/,
  /gl(?:pat|dt|rt|ptt)-[\w-]{20}[\w-]*/, // GitLab
  /(?:xox[abeoprs]|xapp)-\d[\w-]{8}[\w-]*/, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/, // AWS
  /AIza[\w-]{30}[\w-]*|ya29\.[\w-]{20}[\w.-]*|GOCSPX-[\w-]{20}[\w-]*/, // Google
  /SG\.[\w-]{16,32}\.[\w-]{16}[\w-]*/, // SendGrid
  /(?:npm|hf|gsk|r8|ntn|sbp|lin_api|do[opr]_v1|shp(?:at|ca|pa|ss)|lsv2_(?:pt|sk))_[A-Za-z0-9]{30}\w*/,
  /(?:xai|pplx|tvly|nvapi)-[A-Za-z0-9]{30}[\w-]*|pypi-AgE[\w-]{20}[\w-]*/,
  /(?:dckr_pat_|sb_secret_|hv[sb]\.|sq0(?:atp|csp)-|ATATT3|PMAK-|AGE-SECRET-KEY-1)[\w=-]{20}[\w=-]*/,
  /(?:SK|dapi|key-)[0-9a-f]{32}(?![A-Za-z0-9])/, // Twilio, Databricks, Mailgun
  /eyJ(?:(?![_-]eyJ)[\w-]){8,8000}\.[\w-]{2}[\w.-]*[\w-]/, // JWT and JWE
];
const VENDOR_KEY = new RegExp(`${START}(?:${VENDOR_KEYS.map(({ source }) => source).join('|')})`, 'g');
/** Cheap to rule out, which spares most texts the whole list. */
const LONG_WORD = /(?:^|[^\w.-])[\w.-]{15}/;

/** The secret is the group that took part, and it ends the match. */
const AFTER_A_SIGN = [
  /bearer(?: {1,4}|%20)((?=[\w.~+/-]{0,40}\d|(?=[a-z]{0,20}[_~+.-]\w)[\w.~+/-]{12}|\w{16})[\w.~+/=-]{6}[\w.~+/=-]*(?<!\.))/gi,
  /Basic ((?=[A-Za-z+/]{0,40}[\d=])(?=[\w+/]{0,40}[a-z][A-Z])[A-Za-z0-9+/]{11}[A-Za-z0-9+/=]*)/g,
  /:\\?\/\\?\/(?:[^\s:/?#"<>]{0,200}:(?!\$[{A-Z]|\d{1,5}[?#,])([^\s/"<>]{1,500})|([\w-]{20,200}))(?=@[\w[])/g,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16}[\w/-]*)/g,
  /api\.telegram\.org\/bot(\d{6,12}:[\w-]{30}[\w-]*)/g,
  /[?&](?:sig|[Ss]ignature|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{16}[\w%+/=-]*)/g,
  /[?&]key=((?=[\w-]{0,30}\d)[A-Za-z0-9]{24}[\w-]*)/g,
  /curl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]["']?[^\s:"']{0,100}:(?!\$)([^\s"']+)/g,
  /(?:mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p|sshpass -p ?)["']?(?!\$)([^\s"']+)/g,
];
const ANY_SIGN = /bearer|basic |:\\?\/|\.com\/|\.org\/|sig|key=|curl |mysql|sshpass/i;

const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** The body and the closing line, or as much of the body as there is. */
const KEY_BODY = /(?:[^-]|-(?!----)){0,20000}-----END [A-Z0-9 ]{0,50}-----|[\w+/=\\\s:,]*/y;

/** Digits in a card's groups, which are no part of a word, a decimal or a UUID. */
const DIGIT_GROUPS =
  /[2-6]\d{3}(?:(?<!(?:[\w.]|\d-|[\da-f]{4}-)\d{4})|(?<=(?:\\[nrt]|[a-z]\.)\d{4}))(?:\d{10,12}|([ \u00a0.-])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3})?|\d{6}\1\d{4,5}))(?!\w|[.-]\d|-[a-f])/g;
/** An issuer's prefix with its length: Visa, Mastercard and Mir, Amex, Diners, JCB, Discover and UnionPay. */
const ISSUED =
  /^(?:4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|35\d{14}|6[0245]\d{14}(?:\d{3})?)$/;

export function isCardNumber(digits: string): boolean {
  if (!ISSUED.test(digits)) return false;
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const digit = Number(digits[digits.length - 1 - place]) * (1 + (place % 2));
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}

export function findShapes(text: string, spans: SecretRange[]): void {
  if (LONG_WORD.test(text)) {
    eachMatch(VENDOR_KEY, text, ({ index, 0: key }) => spans.push([index, index + key.length]));
  }
  for (const pattern of ANY_SIGN.test(text) ? AFTER_A_SIGN : []) {
    eachMatch(pattern, text, (match) => {
      spans.push([pattern.lastIndex - (match[1] ?? match[2] ?? '').length, pattern.lastIndex]);
    });
  }
  eachMatch(PRIVATE_KEY, text, ({ index }) => {
    KEY_BODY.lastIndex = PRIVATE_KEY.lastIndex;
    const body = KEY_BODY.exec(text)?.[0] ?? '';
    PRIVATE_KEY.lastIndex += body.length;
    if (/\w/.test(body)) spans.push([index, PRIVATE_KEY.lastIndex]);
  });
  eachMatch(DIGIT_GROUPS, text, ({ index, 0: found }) => {
    // Three digits after sixteen are as likely a security code as part of the number.
    const digits = found.replace(/\D/g, '');
    if (isCardNumber(digits) || isCardNumber(digits.slice(0, 16))) spans.push([index, index + found.length]);
  });
}
