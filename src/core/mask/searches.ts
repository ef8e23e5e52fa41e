// Every search for secrets in a text.
import { findAssignments, SIGNED } from './assignments';
import { findColumns, findInserted, findYamlBlocks, HEADING, INSERT } from './blocks';
import { SECRET_WORD } from './names';
import { findOptions, PROGRAM } from './options';
import { findPhrases, PHRASE_PATTERNS } from './phrases';
import { EDGE, findPrivateKeys, KEY_START } from './private-keys';
import { AFTER_A_SIGN, findAfterSigns, findCards } from './shapes';
import { Sieve, SiftedText } from './sieve';
import type { SecretRange } from './spans';
import { findVendorKeys } from './vendors';

export const SIFTED = [
  ...AFTER_A_SIGN,
  EDGE,
  KEY_START,
  SECRET_WORD,
  SIGNED,
  INSERT,
  HEADING,
  PROGRAM,
  ...PHRASE_PATTERNS,
];

let sieve: Sieve | undefined;

export const sift = (text: string) => new SiftedText(text, (sieve ??= new Sieve(SIFTED)));

export function findSecrets(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  findVendorKeys(text, spans);
  findCards(text, spans);
  // The others need a word that the sieve knows, which few short texts have.
  if (sifted.isClear) return;
  findAfterSigns(sifted, spans);
  findPrivateKeys(sifted, spans);
  findAssignments(sifted, spans);
  findInserted(sifted, spans);
  if (text.includes('\n')) {
    findYamlBlocks(text, spans);
    findColumns(sifted, spans);
  }
  if (/[ :(>]/.test(text)) {
    findOptions(sifted, spans);
    findPhrases(sifted, spans);
  }
}
