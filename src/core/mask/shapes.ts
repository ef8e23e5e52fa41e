// Secrets that are known by their own shape. Every pattern starts at a fixed word, and either is bounded or takes
// all that it scans, so the time is linear in the text.
import type { SiftedText } from './sieve';
import { eachMatch, type SecretRange } from './spans';
import { isStandIn } from './values';

/** The secret is the group that took part, and it ends the match. */
export const AFTER_A_SIGN = [
  /bearer(?: {1,4}|%20)((?=[\w.~+/-]{0,40}\d|(?=[a-z]{0,20}[_~+.-]\w)[\w.~+/-]{12}|\w{16})[\w.~+/=-]{6}[\w.~+/=-]*(?<!\.))/gi,
  /Basic ((?=[A-Za-z+/]{0,40}[\d=])(?=[\w+/]{0,40}[a-z][A-Z])[A-Za-z0-9+/]{11}[A-Za-z0-9+/=]*)/g,
  /:\\?\/\\?\/(?:[^\s:/?#"<>]{0,200}:(?!\$[{A-Z]|\d{1,5}[?#,])((?:(?!\$\(|&&)[^\s/"<>`]){1,500})|([\w-]{20,200}))(?=@[\w[])/g,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16}[\w/-]*)/g,
  /api\.telegram\.org\/bot(\d{6,12}:[\w-]{30}[\w-]*)/g,
  /[?&](?:sig|[Ss]ignature|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{16}[\w%+/=-]*)/g,
  /[?&]key=((?=[\w-]{0,30}\d)[A-Za-z0-9]{24}[\w-]*)/g,
  /[?&](?:code|sas|hmac)=((?=[\w%.-]{0,30}\d)[\w%/.-]{24}[\w%/.=-]*)/g,
  /(?:webhook\.office\.com\/webhookb2|hooks\.zapier\.com\/hooks\/catch)\/([\w/@-]{12}[\w/@-]*)/g,
  /\/(?:reset|reset-password|password-reset|magic-link)\/((?=[\w-]{0,30}\d)[\w-]{24}[\w-]*)/g,
];

/** Digits in a card's groups, which are no part of a word, a decimal or a UUID. */
const DIGIT_GROUPS =
  /[2-6]\d{3}(?:(?<!(?:[\w.]|\d-|[\da-f]{4}-)\d{4})|(?<=(?:\\[nrt]|[a-z]\.)\d{4}))(?:\d{10,12}|([ \u00a0.-])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3})?|\d{6}\1\d{4,5}))(?!\w|[.-]\d|-[a-f])/g;
const SHORTEST_CARD = 14;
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

export function findAfterSigns(sifted: SiftedText, spans: SecretRange[]): void {
  for (const pattern of AFTER_A_SIGN) {
    sifted.each(pattern, (match) => {
      const secret = match[1] ?? match[2] ?? '';
      if (!isStandIn(secret) && !/^pass(?:word)?$/i.test(secret))
        spans.push([pattern.lastIndex - secret.length, pattern.lastIndex]);
    });
  }
}

export function findCards(text: string, spans: SecretRange[]): void {
  if (text.length < SHORTEST_CARD) return;
  eachMatch(DIGIT_GROUPS, text, ({ index, 0: found }) => {
    // Three digits after sixteen are as likely a security code as part of the number.
    const digits = found.replace(/\D/g, '');
    if (isCardNumber(digits) || isCardNumber(digits.slice(0, 16))) spans.push([index, index + found.length]);
  });
}
