// Every search for secrets in a text, each with the sign that a text must have for it to find anything.
import { findAssignments } from './assignments';
import { findBlocks, findInserted } from './blocks';
import { SECRET_WORD } from './names';
import { ANY_PROGRAM, findOptions } from './options';
import { PHRASE_SEARCHES } from './phrases';
import { findPrivateKeys, KEY_SIGN } from './private-keys';
import { ANY_SIGN, CARD_SIGN, findAfterSigns, findCards } from './shapes';
import { sieveOf, type Sign } from './sieve';
import type { SecretRange } from './spans';
import { findVendorKeys, VENDOR_SIGN } from './vendors';

type Search = (text: string, spans: SecretRange[]) => void;

const SHORTEST_PRIVATE_KEY = 30;

const ifNamed =
  (search: Search): Search =>
  (text, spans) =>
    SECRET_WORD.test(text) && search(text, spans);

const hasWords = (text: string) => /[ :(>]/.test(text);

const SEARCHES: [Sign, Search][] = [
  [VENDOR_SIGN, findVendorKeys],
  [ANY_SIGN, findAfterSigns],
  [CARD_SIGN, findCards],
  [KEY_SIGN, (text, spans) => text.length > SHORTEST_PRIVATE_KEY && findPrivateKeys(text, spans)],
  [SECRET_WORD, findAssignments],
  [/insert into /, ifNamed(findInserted)],
  [SECRET_WORD, ifNamed(findBlocks)],
  [ANY_PROGRAM, (text, spans) => hasWords(text) && findOptions(text, spans)],
  ...PHRASE_SEARCHES.map(({ words, find }): [Sign, Search] => [
    words,
    (text, spans) => hasWords(text) && find(text, spans),
  ]),
];
const NAMED = 1 << SEARCHES.findIndex(([sign]) => sign === SECRET_WORD);

let sieve: ReturnType<typeof sieveOf> | undefined;

/** A bit for each search that may find something in the text. */
export const searchesFor = (text: string) => (sieve ??= sieveOf(SEARCHES.map(([sign]) => sign)))(text);

export const hasSecretWord = (text: string, searches: number) => (searches & NAMED) !== 0 && SECRET_WORD.test(text);

export function findSecrets(text: string, spans: SecretRange[], searches = searchesFor(text)): void {
  for (let at = 0; searches >> at !== 0 && at < SEARCHES.length; at++) {
    if ((searches >> at) & 1) SEARCHES[at]?.[1](text, spans);
  }
}
